import numpy as np
import pytest

from engine.timed.layout import TimedItem
from engine.timed.options import judged_options
from tests.benchmarks.judging_options import one_test
from tests.timed.samples import SCORES, SECONDS


@pytest.mark.parametrize("make_up", [[4], [2], [0], [4, 0]])
def test_options_are_recovered_item_by_item(make_up):
    assert one_test(make_up, people=2_000, items=24, rapid_share=0.04, seed=0)[0] > 0.9


def test_options_that_are_known_stay():
    items = [TimedItem("", "", options) for options in (7, 0, *[None] * 22)]
    np.testing.assert_array_equal(judged_options(items, SCORES.astype(np.int8), SECONDS)[:2], [7, 0])
