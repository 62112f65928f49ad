import gzip
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from engine.base.errors import SourceChanged, SourceMissing
from engine.plan.defaults import DEFAULT_PLAN, with_cut
from engine.study.decisions import Decisions
from engine.study.outcome import decide
from engine.study.study_file import STUDY_FILE, Work, save_study
from engine.study.update import open_study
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


def test_everything_comes_back(saved):
    path, screening = saved(plain_rows())
    work = open_study(path)
    assert work.decisions == DECISIONS
    assert work.screening.mapping == screening.mapping
    assert np.array_equal(work.screening.probability, screening.probability)


def test_no_answer_or_id_is_in_the_file(saved):
    path, _ = saved(with_columns(plain_rows(), comment=["my secret"]))
    content = gzip.decompress(path.read_bytes()) + STUDY_FILE.load(path).people
    assert b"secret" not in content
    assert b'"p17"' not in content


def test_the_saved_verdicts_stand_where_this_version_would_judge_otherwise(saved):
    path, screening = saved(plain_rows())
    STUDY_FILE.save(replace(STUDY_FILE.load(path), probabilities=(0.9,) * 150), path)
    work = open_study(path)
    assert np.array_equal(
        decide(work.screening, work.decisions).verdicts.verdict, decide(screening, DECISIONS).verdicts.verdict
    )


def test_a_changed_data_file_is_not_taken_unasked(saved, write_rows):
    path, _ = saved(plain_rows())
    write_rows(plain_rows()[:-1], "work/survey.csv")
    with pytest.raises(SourceChanged):
        open_study(path)


def test_the_saved_scores_stand(saved):
    path, _ = saved(plain_rows())
    STUDY_FILE.save(replace(STUDY_FILE.load(path), probabilities=(0.123,) * 150), path)
    assert set(open_study(path).screening.probability) == {0.123}


def test_a_folder_can_be_moved_and_a_lost_source_relinked(saved, tmp_path):
    saved(plain_rows())
    moved = (tmp_path / "work").rename(tmp_path / "moved")
    assert open_study(moved / "s.heedstudy").decisions == DECISIONS
    elsewhere = (moved / "survey.csv").rename(tmp_path / "renamed.csv")
    with pytest.raises(SourceMissing):
        open_study(moved / "s.heedstudy")
    assert open_study(moved / "s.heedstudy", elsewhere).decisions == DECISIONS


def test_a_save_that_is_killed_leaves_the_last_good_file(saved, request):
    path, _ = saved(plain_rows())
    script = (
        "import os, sys; from pathlib import Path; from engine.study.study_file import *\n"
        "from engine.study.update import *\n"
        "work = open_study(Path(sys.argv[1]))\n"
        "save_study(work, Path(sys.argv[1]), lambda _: any(Path(sys.argv[1]).parent.glob('.heed-*')) and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, path], cwd=request.config.rootpath).returncode == 9
    assert open_study(path).decisions == DECISIONS
