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
from engine.study.decisions import Decisions
from engine.study.history import Choice
from engine.study.outcome import decide
from engine.study.screening import screen
from engine.study.study_file import STUDY_FILE
from engine.study.update import open_study
from engine.timed.layout import LAYOUT_FILE
from engine.timed.study_file import TIMED_STUDY_FILE, open_timed_study
from engine.training.labelled import COLLECTION_FILE

V1 = Path(__file__).parent / "v1"
FILES = {
    "survey.mapping.json": MAPPING_FILE,
    "test.mapping.json": LAYOUT_FILE,
    "additive.heedmodel": MODEL_FILE,
    "trees.heedmodel": MODEL_FILE,
    "survey.heedstudy": STUDY_FILE,
    "test.heedtest": TIMED_STUDY_FILE,
    "training-surveys.json": COLLECTION_FILE,
}


def holds(loaded, saved):
    """Everything that was saved is still there; later versions may add to it."""
    if isinstance(saved, dict):
        return all(key in loaded and holds(loaded[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(loaded) == len(saved) and all(map(holds, loaded, saved))
    return loaded == saved


@pytest.mark.parametrize("name", FILES)
def test_nothing_saved_is_lost(name):
    stored, data = FILES[name], (V1 / name).read_bytes()
    saved = json.loads(gzip.decompress(data) if stored.compressed else data)
    assert saved["version"] == 1
    if stored is STUDY_FILE:  # These two became the plan, which the test of its verdicts covers.
        del saved["content"]["cut"], saved["content"]["remove_failers"]
    assert holds(json.loads(msgspec.json.encode(stored.load(V1 / name))), saved["content"])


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


def test_a_timed_study_flags_the_same_people():
    analysis, settings = open_timed_study(V1 / "test.heedtest")
    assert (settings.least_effort, analysis.untrusted(settings).sum()) == (0.8, 8)
