import numpy as np
import pytest

from engine.tables.output import extended, number_column
from engine.tables.read import read_table
from engine.tables.write import write_table
from tests.samples import plain_rows


@pytest.mark.parametrize("platform_layout", [False, True])
def test_each_earlier_screening_keeps_a_name_of_its_own(write_rows, tmp_path, platform_layout):
    table = read_table(write_rows(plain_rows()))
    for screening in range(4):
        added = {"heed_flag": ("", number_column(np.full(len(table), float(screening))))}
        output = extended(table, added, np.arange(len(table)), [], platform_layout)
        write_table(output, path := tmp_path / f"{screening}.csv")
        table = read_table(path)
    assert table.names[-4:] == ["heed_flag_earlier", "heed_flag_earlier_2", "heed_flag_earlier_3", "heed_flag"]
