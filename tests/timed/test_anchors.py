import numpy as np
import pytest

from engine.base.errors import HeedError
from engine.reports.timed.export import items_output
from engine.reports.timed.findings import findings
from engine.tables.write import write_table
from engine.timed.analysis import analyse
from engine.timed.anchors import read_anchors
from engine.timed.models import ModelKind
from engine.timed.parameters import Priors
from engine.timed.settings import ItemModel, Settings
from tests.samples import read_rows
from tests.timed.samples import CASES, analysed, case, read, simulated, wide

ITEMS = simulated(items=20).items


def year(mean, seed):
    random = np.random.default_rng(seed)
    scores = (random.random((3_000, 20)) < ITEMS.expected_scores(random.normal(mean, 1, 3_000)).T).astype(int)
    return wide(scores=scores, seconds=np.full(scores.shape, 30.5))


def saved(analysis, path):
    write_table(items_output(analysis, Settings()), path)
    return path


def anchored(path, items, **others):
    responses = read(path)
    settings = Settings(anchors=read_anchors(items, responses.names), anchor_file=items.name, **others)
    return analyse(responses, settings), settings


@pytest.fixture
def last_year(write_rows, tmp_path):
    return saved(analysed(write_rows(year(0, 1), "last.csv"), 4), tmp_path / "items.csv")


@pytest.mark.parametrize("kept", [20, 8])
def test_a_gain_since_last_year_shows(write_rows, last_year, kept):
    analysis, _settings = anchored(write_rows(year(0.6, 2)), write_rows(read_rows(last_year)[: kept + 1], "some.csv"))
    assert analysis.anchored.sum() == kept
    assert [fit.theta.mean() for fit in analysis.fits.values()] == pytest.approx([0.6] * 3, abs=0.1)


def test_an_item_that_has_become_easier_is_named(write_rows, last_year):
    rows = year(0, 2)
    for row in rows[1::2]:
        row[5] = 1
    assert "“r_3” do not follow the fixed parameters" in " ".join(findings(*anchored(write_rows(rows), last_year)))


@pytest.mark.parametrize("item_model", ItemModel)
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_test_anchored_to_itself_keeps_its_scores(tmp_path, item_model, suffix):
    settings = {"item_model": item_model, "priors": Priors(weak=False)}
    first = analysed(CASES / "half-points.csv", **settings)
    again, _settings = anchored(CASES / "half-points.csv", saved(first, tmp_path / f"items{suffix}"), **settings)
    np.testing.assert_allclose(again.fits[ModelKind.MIRT].theta, first.fits[ModelKind.MIRT].theta, atol=0.005)


def test_a_score_that_nobody_got_this_year_keeps_its_place(write_rows, tmp_path):
    rows = [[cell if cell != "0.5" else "0" for cell in row] for row in read_rows(CASES / "half-points.csv")]
    analysis, _settings = anchored(write_rows(rows), saved(case("half-points"), tmp_path / "items.csv"))
    assert set(analysis.responses.scores[:, 3]) == {0, 2}


def test_an_item_with_more_scores_than_before_is_refused(tmp_path):
    with pytest.raises(HeedError, match="“Y4” has 3 different scores here, but had 2"):
        anchored(CASES / "partial-credit.csv", saved(case("control"), tmp_path / "items.csv"))


def test_anchors_join_booklets_that_share_no_item(write_rows):
    bank = write_rows([["item", "a", "b"], *([f"Y{n}", 1, 0] for n in (1, 2, 11, 12))])
    assert anchored(CASES / "unlinked-booklets.csv", bank)[0].item_sets.max() == 0


def test_a_row_with_blank_parameters_is_free(write_rows):
    bank = write_rows([["item", "a", "b"], ["Y1", 1, 0], ["Y2", "", ""]])
    assert [anchor.item for anchor in read_anchors(bank, ["Y1", "Y2"])] == ["Y1"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["name", "a", "b"], ["Y1", 1, 0]], "no column “item”"),
        ([["item", "a", "b"], ["other", 1, 0]], "none of this test's items"),
        ([["item", "a", "b"], ["Y1", "steep", 0]], "Row 2"),
        ([["item", "a", "b", "c"], ["Y1", 1, 0, 1.5]], "Row 2"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(write_rows, rows, cause):
    with pytest.raises(HeedError, match=cause):
        read_anchors(write_rows(rows), ["Y1"])
