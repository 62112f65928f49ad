import gzip
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import SourceChanged, SourceMissing
from engine.plan.defaults import DEFAULT_PLAN, with_cut
from engine.reports.mapping import change_text
from engine.study.decisions import Choice, Decisions
from engine.study.study_file import STUDY_FILE, Work, open_study, save_study
from tests.samples import outcome_of, plain_rows, with_columns

DECISIONS = (
    Decisions(with_cut(DEFAULT_PLAN, 0.25), keying={3: True})
    .choosing([5], True)
    .choosing([9], False)
    .noting([9], "phoned her")
)


@pytest.fixture
def saved(write_rows, tmp_path):
    def save(rows):
        (tmp_path / "work").mkdir(exist_ok=True)
        screening = outcome_of(write_rows(rows, "work/survey.csv")).screening
        save_study(Work(screening, DECISIONS), tmp_path / "work" / "s.heedstudy")
        return tmp_path / "work" / "s.heedstudy", screening

    return save


def test_everything_comes_back_and_no_answer_is_in_the_file(saved):
    path, screening = saved(with_columns(plain_rows(), comment=["my secret"]))
    work, notices = open_study(path)
    assert (work.decisions, work.screening.mapping, notices) == (DECISIONS, screening.mapping, [])
    assert np.array_equal(work.screening.probability, screening.probability)
    text = gzip.decompress(path.read_bytes()).decode()
    assert ("secret" in text, "p17" in text) == (False, False)


def test_the_saved_scores_stand(saved):
    path, _ = saved(plain_rows())
    STUDY_FILE.save(replace(STUDY_FILE.load(path), probabilities=(0.123,) * 150), path)
    assert set(open_study(path)[0].screening.probability) == {0.123}


def test_a_folder_can_be_moved_and_a_lost_source_relinked(saved, tmp_path):
    saved(plain_rows())
    moved = (tmp_path / "work").rename(tmp_path / "moved")
    assert open_study(moved / "s.heedstudy")[0].decisions == DECISIONS
    elsewhere = (moved / "survey.csv").rename(tmp_path / "renamed.csv")
    with pytest.raises(SourceMissing):
        open_study(moved / "s.heedstudy")
    assert open_study(moved / "s.heedstudy", elsewhere)[0].decisions == DECISIONS


@pytest.mark.parametrize("first_column", [0, 1], ids=["by id", "without ids"])
def test_choices_follow_people_when_the_source_changes(saved, write_rows, first_column):
    rows = [row[first_column:] for row in plain_rows()]
    path, _ = saved(rows)
    write_rows([rows[0], rows[8], *rows[1:4], *rows[5:8], *rows[9:]], "work/survey.csv")
    with pytest.raises(SourceChanged):
        open_study(path)
    work, notices = open_study(path, accept_changed=True)
    assert work.decisions.choices == {2: Choice(False, "phoned her")}
    assert "1 person with a choice" in change_text(notices[0])

    save_study(work, path)
    write_rows(rows, "work/survey.csv")
    assert open_study(path, accept_changed=True)[0].decisions.choices == DECISIONS.choices


def test_a_save_that_is_killed_leaves_the_last_good_file(saved, request):
    path, _ = saved(plain_rows())
    script = (
        "import os, sys; from pathlib import Path; from engine.study.study_file import *\n"
        "work = open_study(Path(sys.argv[1]))[0]\n"
        "save_study(work, Path(sys.argv[1]), lambda _: any(Path(sys.argv[1]).parent.glob('.heed-*')) and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, path], cwd=request.config.rootpath).returncode == 9
    assert open_study(path)[0].decisions == DECISIONS
