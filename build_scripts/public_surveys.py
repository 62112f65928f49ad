"""The public surveys that the bundled models learn from. They are not part of this repository."""

import json
from pathlib import Path

from engine.mapping.mapping import Field, Grid, Mapping, Role, Scale
from engine.training.labelled import LabelledSurvey, load_surveys

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "surveys"


def public_surveys() -> list[LabelledSurvey]:
    folders = [about.parent for about in sorted(FOLDER.glob("*/survey.json"))]
    return load_surveys([(folder.name, folder / "data.csv", described_mapping(folder)) for folder in folders])


def described_mapping(folder: Path) -> Mapping:
    """The mapping that a user would confirm in the wizard, from the survey's description."""
    about = json.loads((folder / "survey.json").read_text("utf-8"))
    with (folder / "data.csv").open(encoding="utf-8") as file:
        names = file.readline().strip().split(",")
    known = [Field("duration_s", role=Role.DURATION), Field("device", role=Role.DEVICE)]
    known += [Field(name, role=Role.PAGE_TIME) for name in names if name.startswith("t_")]
    known += [
        Field(check["column"], role=Role.CHECK, right=tuple(map(str, check["pass"]))) for check in about["checks"]
    ]
    grids = []
    for number, block in enumerate(about["blocks"]):
        known += [Field(name, role=Role.ITEM, grid=number) for name in block["columns"]]
        grids.append(Grid(block["name"], Scale(tuple(map(str, range(block["min"], block["max"] + 1))))))
    by_name = {field.name: field for field in known}
    fields = tuple(by_name.get(name, Field(name)) for name in names)
    return Mapping(fields, tuple(grids), checks_confirmed=True, n_questions=about["n_questions"], group=about["group"])
