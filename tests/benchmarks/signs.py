"""Duplicates and open text on real data, beside the rules of `percentmatch` and `excluder`, and length alone."""

import json
import time
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from build_scripts import public_surveys
from engine.features.copies import find_copies
from engine.mapping.mapping import Role
from engine.mapping.reuse import open_survey
from engine.mapping.survey import survey_of
from engine.mapping.text_words import Phrase, phrase_of, plain_words
from engine.tables.read import read_table
from tests.benchmarks.inputs import folder, survey_file
from tests.benchmarks.measuring import HEED, process, show
from tests.signs.samples import signs_of

CODED = ("cascalheira-bots", "beaty-design", "beaty-uses", "beaty-metaphors")
HONEST = ("fukui-tourism", "polis-austria", "polis-taiwan", "huang-brain", "lindsay-students", "powell-vaccines")
_PLANTED_SHARE, _PLANTINGS = 0.05, 10
_PERCENTMATCH = 0.85
"""Kuriakose and Robbins (2016)."""


def run():
    show("Planted copies, % (mean of surveys)", ["", "Exact", "A fifth nudged", "Others flagged"], planted_copies())
    show("Repeated sittings, % caught / % of others flagged", ["", "Heed", "percentmatch", "excluder"], sittings())
    headings = ["", "AUC", "Caught at 5%", "Length: AUC", "Length: caught at 5%", "poor_text: caught", "good flagged"]
    show("Coded text", headings, coded_text())
    show("Honest text", ["", "Writers", "% flagged", "“Nothing” answers", "of those flagged"], honest_text())
    show("With every sign on", ["People", "heed screen, s", "These signs, CPU s"], growth())


def _percent(flags):
    return f"{100 * np.mean(flags):.1f}"


def percentmatch(answers):
    """Who gave the same answer as an earlier row to more than 85% of the items."""
    chosen = (answers[:, :, None] == np.arange(answers.max() + 1)).reshape(len(answers), -1).astype(np.float32)
    return np.tril(chosen @ chosen.T, -1).max(1) > _PERCENTMATCH * answers.shape[1]


def _heed(answers, categories):
    return np.isin(np.arange(len(answers)), find_copies(np.ascontiguousarray(answers.T), categories).later)


def with_copies(answers, categories, nudged, random):
    """Copies of some rows go at the end, with a share of their answers moved by one point."""
    copies = answers[random.choice(len(answers), max(10, int(_PLANTED_SHARE * len(answers))), replace=False)]
    steps = np.select([copies == 0, copies == categories - 1], [1, -1], random.choice([-1, 1], copies.shape))
    moved = (random.random(copies.shape) < nudged) & (copies >= 0)
    return np.concatenate([answers, (copies + moved * steps).astype(np.int8)])


def planted_copies():
    results = {"Heed": [], "percentmatch": []}
    random = np.random.default_rng(2027)
    for about in sorted(public_surveys.FOLDER.glob("*/survey.json")):
        survey = survey_of(read_table(about.with_name("data.csv")), public_surveys.described_mapping(about.parent))[0]
        answers, categories = survey.answers, survey.categories
        planted = [[with_copies(answers, categories, share, random) for _ in range(_PLANTINGS)] for share in (0, 0.2)]
        for name, find in (("Heed", _heed), ("percentmatch", lambda rows, _categories: percentmatch(rows))):
            caught = [np.mean([find(rows, categories)[len(answers) :] for rows in each]) for each in planted]
            results[name].append([*caught, find(answers, categories).mean()])
    return [[name, *map(_percent, np.transpose(rows))] for name, rows in results.items()]


def _people(name, hide_id=False):
    """A set's description, cells, mapping and signs, with Heed's own guess of the columns and without the label."""
    path = public_surveys.FOLDER.with_name("people") / name / "data.csv"
    about = json.loads(path.with_name("about.json").read_text("utf-8"))
    table, mapping, _changes = open_survey(path)
    hidden = [table.names.index(heading) for heading in ["label", *([about["columns"]["id"]] if hide_id else [])]]
    mapping = mapping.with_fields({p: replace(mapping.fields[p], role=Role.OTHER, right=()) for p in hidden})
    cells = pd.DataFrame({heading: column.cells() for heading, column in zip(table.names, table.columns, strict=True)})
    return about["columns"], cells, survey_of(table, mapping), signs_of(table, mapping)


def sittings():
    for name, hide_id in (("powell-retest", True), ("lindsay-students", False), ("fukui-tourism", False)):
        columns, cells, (survey, rows), signs = _people(name, hide_id)
        cells = cells.iloc[rows].reset_index(drop=True)
        repeat = (cells["label"] == "1").to_numpy() & hide_id
        found = [signs["duplicate"].value[rows] == 1 if "duplicate" in signs else np.zeros(len(rows), bool), None, None]
        if "ip" in columns:
            by_time = cells.sort_values(columns["start"], kind="stable")
            located = by_time[columns["geo"][0]] != ""
            again = by_time.duplicated(columns["ip"]) | (by_time.duplicated(columns["geo"]) & located)
            found[1:] = percentmatch(survey.answers), again.sort_index().to_numpy()
        yield [
            name + (", id hidden" if hide_id else ""),
            *(
                "" if flags is None else f"{_percent(flags[repeat]) if hide_id else '–'} / {_percent(flags[~repeat])}"
                for flags in found
            ),
        ]


def _separation(scores, bad):
    return [roc_auc_score(bad, scores), np.mean(scores[bad] > np.quantile(scores[~bad], 0.95))]


def coded_text():
    """Length is that of a person's longest answer, as Heed too judges people by their best."""
    rows = []
    for name in CODED:
        columns, cells, _survey, signs = _people(name)
        scores, poor = signs["text_score"].value, signs["poor_text"].value
        known = (cells["label"] != "").to_numpy() & ~np.isnan(scores)
        bad = (cells["label"] == "1").to_numpy()[known]
        length = cells[columns["text"]].map(len).max(axis=1).to_numpy()[known]
        flagged = [poor[known][bad].mean(), poor[known][~bad].mean()]
        rows.append([name, *_separation(scores[known], bad), *_separation(-length, bad), *flagged])
    means = np.mean([row[1:] for row in rows], 0)
    return [*rows, ["Mean", *means]]


def honest_text():
    """Of the surveys with attention checks, those who passed."""
    for name in HONEST:
        _columns, cells, _survey, signs = _people(name)
        poor = signs["poor_text"].value
        writers = (cells["label"] == "0").to_numpy() & ~np.isnan(poor)
        judged = signs["poor_text"].facts["text"]
        nothing = np.array([phrase_of(plain_words(text)) == Phrase.NOTHING for text in judged.answers.texts])
        said_nothing = nothing[judged.answers.given]
        blamed = int(np.count_nonzero(judged.quality.faults[said_nothing]))
        yield [name, int(writers.sum()), _percent(poor[writers]), int(said_nothing.sum()), blamed]


def file_with_every_sign(people):
    """100 ratings, with ids and addresses that sometimes recur, platform scores, clicks and an open question."""
    random = np.random.default_rng(people)
    frame = pd.read_csv(survey_file(people, 100)).copy()
    words = np.array(
        ["".join(random.choice(list("bdklmnrst"), 3) + random.choice(list("aeiou"), 3)) for _ in range(5000)]
    )
    sentences = words[np.minimum(random.zipf(1.2, (people, 12)), random.integers(5000, size=(people, 12)))]
    frame["t_Click Count"] = random.integers(4, 40, people)
    frame["PROLIFIC_PID"] = [f"{number:024x}" for number in random.integers(20 * people, size=people)]
    frame["IPAddress"] = [f"10.{n >> 16}.{n >> 8 & 255}.{n & 255}" for n in random.integers(10 * people, size=people)]
    frame["Q_RecaptchaScore"] = random.choice([0.3, 0.7, 0.9, 1], people, p=[0.02, 0.08, 0.5, 0.4])
    frame["Why do you say so?"] = [" ".join(row[: 2 + person % 10]) for person, row in enumerate(sentences)]
    frame.to_csv(path := folder() / f"signs-{people}.csv", index=False)
    return path


def growth():
    for people in (10_000, 100_000):
        path = file_with_every_sign(people)
        elapsed = min(process(*HEED, "screen", path, "--out", folder() / "out.csv")[0] for _ in range(3))
        table, mapping, _changes = open_survey(path)
        began = time.process_time()
        signs_of(table, mapping)
        yield [f"{people:,}", elapsed, time.process_time() - began]
