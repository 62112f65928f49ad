import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from engine.mapping.editing import with_role
from engine.mapping.mapping import SIGN_ROLES
from engine.mapping.reuse import open_survey
from tests.samples import plain_rows, with_columns
from tests.signs.samples import signs_of

CELLS = ["", " ", "none", "good", "0", "-99", "1e999", "true", "a", "10.0.0.1", "特になし", "😀", "a\0b", "word " * 200]


@given(
    st.lists(st.sampled_from(CELLS), min_size=1, max_size=6), st.sampled_from(SIGN_ROLES), st.sampled_from([1, 3, 40])
)
def test_any_column_can_be_given_any_role(write_rows, cells, role, people):
    table, mapping, _ = open_survey(write_rows(with_columns(plain_rows()[: people + 1], extra=cells)))
    signs = signs_of(table, with_role(mapping, [14], role, table.columns))
    assert all(len(sign.value) == len(table) and not np.isinf(sign.value).any() for sign in signs.values())
