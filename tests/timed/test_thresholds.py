import numpy as np
import pandas as pd
import pytest

from engine.base.errors import HeedError
from engine.timed.thresholds import Flagging, Rule, effort_flags, thresholds_of
from tests.timed.samples import CASES, analysed, read

RANDOM = np.random.default_rng(0)
ONE_HUMP = RANDOM.lognormal(3.4, 0.4, (1_000, 1))
TWO_HUMPS = np.vstack([RANDOM.lognormal(0.5, 0.3, (80, 1)), ONE_HUMP[80:]])


def threshold(seconds, flagging):
    return thresholds_of(["a"], np.ones(seconds.shape, np.int8), seconds, np.array([0.25]), flagging)


def test_nt10_matches_r_aberrance(shared):
    folder = shared / "timed-tests" / "spatial-rotation"
    analysis, items = analysed(folder / "data.csv", 4), pd.read_csv(folder / "reference" / "aberrance_items.csv")
    np.testing.assert_allclose(np.c_[analysis.thresholds, analysis.rtf], items[["nt10_cap10", "rtf_nt10"]])
    np.testing.assert_allclose(analysis.rte, pd.read_csv(folder / "reference" / "aberrance_persons.csv").rte_nt10)


def test_cump_matches_r_aberrance(shared):
    folder = shared / "timed-tests" / "spatial-rotation"
    given, items = read(folder / "data.csv", 5), pd.read_csv(folder / "reference" / "aberrance_items.csv")
    cump = thresholds_of(given.names, given.scores, given.seconds, given.chance, Flagging(Rule.CUMP))
    np.testing.assert_array_equal(cump, items["cump_chance_0.2"])


def test_the_mixture_cuts_between_two_humps():
    assert (effort_flags(TWO_HUMPS, threshold(TWO_HUMPS, Flagging(Rule.MIXTURE))) == 0).sum() == 80


def test_the_mixture_does_not_cut_through_one_hump():
    assert np.isnan(threshold(ONE_HUMP, Flagging(Rule.MIXTURE)))


def test_the_mixture_takes_times_of_zero():
    seconds = np.floor(TWO_HUMPS / 2)
    assert 1 < threshold(seconds, Flagging(Rule.MIXTURE)) < 8


def test_thresholds_above_every_time_are_refused():
    with pytest.raises(HeedError, match="every answer a rapid guess"):
        analysed(CASES / "control.csv", flagging=Flagging(Rule.FIXED, seconds=3_000))


def test_a_threshold_by_hand_outranks_the_rule():
    assert threshold(ONE_HUMP, Flagging(Rule.MIXTURE, by_hand={"a": 7})) == 7
