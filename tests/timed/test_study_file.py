import gzip
import json
from pathlib import Path

import pytest

from engine.reports.timed.reading import doubt_texts
from engine.tables.read import read_table
from engine.timed.layout import LAYOUT_FILE
from engine.timed.models import ModelKind
from engine.timed.settings import ReportingScale
from engine.timed.study_file import open_timed_study
from tests.timed.samples import CASES, layout_of

V2 = Path(__file__).parents[1] / "formats" / "v2"


def open_version_1(folder, name, key=None, doubts=()):
    path = CASES / f"{name}.csv"
    items = [{"answer": item.answer, "time": item.time, "options": 4, "key": key} for item in layout_of(path).items]
    content = {
        "source": {"path": str(path), "relative_path": path.name, "checksum": read_table(path).checksum},
        "layout": {"items": items, "doubts": doubts},
        "settings": {"priors": {"weak": True}},
    }
    study = {"format": "heed-test-study", "version": 1, "content": content}
    (folder / "old.heedtest").write_bytes(gzip.compress(json.dumps(study).encode()))
    return open_timed_study(folder / "old.heedtest")


@pytest.mark.parametrize(
    ("name", "flagged", "first_abilities"),
    [
        ("zero-seconds", 0, [-0.0778, -0.0778, 1.0878]),
        ("rapid-omits", 0, [0.26666, 0.96747, 0.60274]),
        ("one-answer-only", 19, [0.14178, 0.14178, 0.14178]),
        ("constructed-items", 0, [2.31041, -0.29506, -0.41702]),
    ],
)
def test_a_version_1_study_has_the_results_that_heed_0_1_gave(tmp_path, name, flagged, first_abilities):
    analysis, settings = open_version_1(tmp_path, name)
    assert analysis.untrusted(settings).sum() == flagged
    assert analysis.fits[ModelKind.MODERATED].theta[:3] == pytest.approx(first_abilities, abs=1e-3)


def test_a_version_1_study_has_no_bound(tmp_path):
    assert open_version_1(tmp_path, "control")[1].priors.bound is None


def test_a_version_1_study_still_takes_long_labels_for_choices(tmp_path):
    assert open_version_1(tmp_path, "pisa-labels", "1 - Full credit")[0].responses.scores.min() == 0


def test_a_version_1_study_opens_although_its_key_matches_nothing(tmp_path):
    assert open_version_1(tmp_path, "key-matches-nothing", "1")[0].responses.scores.max() == 0


def test_a_version_1_doubt_is_shown_as_it_was_written(tmp_path):
    analysis, _settings = open_version_1(tmp_path, "control", doubts=["Paired in order."])
    assert doubt_texts(analysis.responses.layout) == ["Paired in order."]


def test_a_version_2_mapping_opens():
    assert LAYOUT_FILE.load(V2 / "test.mapping.json").missing_times == (9999,)


def test_a_version_2_study_keeps_its_fixed_items_scale_and_scores():
    analysis, settings = open_timed_study(V2 / "test.heedtest")
    assert analysis.anchored.sum() == 3
    assert settings.scale == ReportingScale(500, 100)
    assert analysis.score_fit(settings).theta[:3] == pytest.approx([-0.47, -0.062, -0.69], abs=2e-3)
