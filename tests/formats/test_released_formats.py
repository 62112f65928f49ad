"""Files as a released Heed saved them. They hold simulated data, and are never rewritten: add a folder instead."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest

from engine.detector.model import MODEL_FILE
from engine.mapping.mapping import MAPPING_FILE
from engine.mapping.reuse import open_survey
from engine.plan.defaults import cut_of
from engine.plan.plan import PLAN_FILE
from engine.study.decisions import Decisions
from engine.study.history import Choice
from engine.study.outcome import decide
from engine.study.screening import screen
from engine.study.study_file import STUDY_FILE
from engine.study.update import open_study
from engine.timed.layout import LAYOUT_FILE
from engine.timed.study_file import TIMED_STUDY_FILE, open_timed_study
from engine.training.labelled import COLLECTION_FILE

V1, V2 = (Path(__file__).parent / name for name in ("v1", "v2"))
FILES = {
    "survey.mapping.json": MAPPING_FILE,
    "test.mapping.json": LAYOUT_FILE,
    "additive.heedmodel": MODEL_FILE,
    "trees.heedmodel": MODEL_FILE,
    "calibrated.heedmodel": MODEL_FILE,
    "survey.plan.json": PLAN_FILE,
    "survey.heedstudy": STUDY_FILE,
    "test.heedtest": TIMED_STUDY_FILE,
    "training-surveys.json": COLLECTION_FILE,
}
SAVED = sorted(path for path in V1.parent.glob("v*/*") if path.suffix != ".csv")


def holds(loaded, saved):
    """Everything that was saved is still there; later versions may add to it."""
    if isinstance(saved, dict):
        return all(key in loaded and holds(loaded[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(loaded) == len(saved) and all(map(holds, loaded, saved))
    return loaded == saved


def saved_json(path):
    return json.loads(gzip.decompress(path.read_bytes()) if FILES[path.name].compressed else path.read_bytes())


def test_every_format_has_a_file_of_its_latest_version():
    versions = {(saved["format"], saved["version"]) for saved in map(saved_json, SAVED)}
    assert {(stored.name, stored.version) for stored in FILES.values()} <= versions


@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_nothing_saved_is_lost(path):
    stored, saved = FILES[path.name], saved_json(path)
    if path == V1 / "survey.heedstudy":  # These two became the plan, which the test of its verdicts covers.
        del saved["content"]["cut"], saved["content"]["remove_failers"]
    assert holds(json.loads(msgspec.json.encode(stored.load(path))), saved["content"])


@pytest.mark.parametrize(
    ("name", "first"), [("additive", [0.0846, 0.0816, 0.0802]), ("trees", [0.7776, 0.2156, 0.0809])]
)
def test_a_model_scores_as_it_did(name, first):
    table, mapping, changes = open_survey(V1 / "survey.csv", MAPPING_FILE.load(V1 / "survey.mapping.json"))
    assert not changes
    screening = screen(table, mapping, MODEL_FILE.load(V1 / f"{name}.heedmodel"), Decisions())
    assert screening.scores.probability[:3] == pytest.approx(first, abs=1e-3)


def test_a_study_removes_the_same_people():
    work = open_study(V1 / "survey.heedstudy")
    choices = {5: Choice(True, "二重回答"), 6: Choice(True), 7: Choice(False)}
    assert cut_of(work.decisions.plan) == 0.4
    assert work.decisions.choices == choices
    assert work.decisions.keying == {5: True}
    assert decide(work.screening, work.decisions).verdicts.removed.sum() == 12


def test_an_updated_study_keeps_its_verdicts_choices_and_lists():
    work = open_study(V2 / "survey.heedstudy")
    assert decide(work.screening, work.decisions).verdicts.removed.sum() == 20
    assert work.decisions.choices == {7: Choice(False), 9: Choice(True, "二重回答")}
    assert [sending.people for sending in work.decisions.history.sendings] == [13]
    assert work.decisions.plan == PLAN_FILE.load(V2 / "survey.plan.json")


def test_a_timed_study_flags_the_same_people():
    analysis, settings = open_timed_study(V1 / "test.heedtest")
    assert (settings.least_effort, analysis.untrusted(settings).sum()) == (0.8, 8)
