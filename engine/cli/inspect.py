"""heed inspect"""

import json
from argparse import Namespace
from dataclasses import asdict

import numpy as np

from engine.cli.commands import WindowServices
from engine.cli.options import given_mapping, given_survey
from engine.mapping.mapping import MAPPING_FILE, Cause, Role
from engine.mapping.rows import CAUSES, INCLUDED, left_out
from engine.mapping.spread import option_positions
from engine.mapping.times import total_seconds
from engine.reports.mapping import change_text, doubt_lines


def run(options: Namespace, services: WindowServices) -> None:
    table, mapping, changes = given_survey(options, given_mapping(options))
    # `included` follows what the platform records. A refusal of consent is an answer, and is left to the plan.
    causes = left_out(table, tuple(rule for rule in mapping.rules if rule.cause != Cause.NO_CONSENT))
    seconds = total_seconds(table, mapping)
    known = np.empty(0) if seconds is None else seconds[(causes == INCLUDED) & (seconds > 0)]
    if options.save_mapping:
        MAPPING_FILE.save(mapping, options.save_mapping, [options.file])
    found = {
        "rows": len(table),
        "included": int((causes == INCLUDED).sum()),
        "median_seconds": round(float(np.median(known)), 6) if len(known) else None,
        "item_columns": mapping.columns(Role.ITEM),
        "check_columns": mapping.columns(Role.CHECK),
        "columns": len(table.columns),
        "platform": mapping.platform or None,
        "reading": asdict(table.reading),
        "row_per_answer": mapping.per_answer is not None,
        "gathered_from": option_positions(table, mapping.spread),
        "left_out": {
            cause.value: count for index, cause in enumerate(CAUSES) if (count := int((causes == index).sum()))
        },
        "id_column": mapping.column(Role.ID),
        "time_columns": [p for role in (Role.DURATION, Role.START, Role.END) for p in mapping.columns(role)],
        "page_time_columns": mapping.columns(Role.PAGE_TIME),
        "device_column": mapping.column(Role.DEVICE),
        "grids": [
            {
                "name": mapping.grids[number].name,
                "columns": members,
                "answers": mapping.grids[number].scale.points,
                "no_answer": mapping.grids[number].scale.missing,
                "synonyms": mapping.grids[number].scale.synonyms,
            }
            for number, members in mapping.members().items()
        ],
        "right_answers": [mapping.fields[position].right for position in mapping.columns(Role.CHECK)],
        "doubts": doubt_lines(mapping),
        "doubted_columns": mapping.doubted_columns(),
        "changes": [change_text(change) for change in changes],
    }
    print("{\n" + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in found.items()) + "\n}")
