"""The public surveys that the bundled models learn from. They are not part of this repository."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from engine.detector.labelled import LabelledSurvey
from engine.mapping.survey import Survey

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "surveys"


def public_surveys(folder: Path = FOLDER) -> list[LabelledSurvey]:
    return [_load(about.parent) for about in sorted(folder.glob("*/survey.json"))]


def _load(folder: Path) -> LabelledSurvey:
    about = json.loads((folder / "survey.json").read_text("utf-8"))
    data = pd.read_csv(folder / "data.csv")
    blocks = about["blocks"]
    answers = np.hstack([(data[block["columns"]] - block["min"]).fillna(-1) for block in blocks]).astype(np.int8)
    grids = np.repeat(np.arange(len(blocks)), [len(block["columns"]) for block in blocks])
    failed = np.stack([~data[check["column"]].isin(check["pass"]) for check in about["checks"]], 1)
    pages = data.filter(regex=r"^t_\d+$").to_numpy(np.float32)
    survey = Survey(
        answers=answers,
        categories=np.array([block["max"] - block["min"] + 1 for block in blocks])[grids],
        grids=grids,
        seconds=data["duration_s"].where(data["duration_s"] > 0).to_numpy(float),
        page_seconds=np.where(pages > 0, pages, np.nan),
        n_questions=about["n_questions"],
        checks_answered=np.ones_like(failed),
        checks_failed=failed,
    )
    return LabelledSurvey(about["slug"], about["group"], survey, failed.any(1))
