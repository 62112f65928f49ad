"""How many of a folder's exports `heed inspect` reads as the folder's expected.json says.

    python -m tests.benchmarks.reading FOLDER [--heed other/main.py]

docs/reading.md describes expected.json and the three outcomes.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from engine.mapping.cells import key_of
from tests.conftest import SHARED

MAIN = Path(__file__).resolve().parents[2] / "main.py"
RIGHT, DOUBTED, SILENT, REFUSED = "right unaided", "wrong with a doubt shown", "silently wrong", "refused"


def faults(found, expected):
    """What differs, each with the columns concerned."""
    wrong = {}
    # Heed keeps totals and notes for the export, and leaves them out. A label may count them as records or not.
    records = (found["rows"], found["rows"] - found.get("left_out", {}).get("totals", 0))
    if expected["respondents"] not in records or found["included"] != expected["complete"]:
        wrong["people"] = []
    items = set(found["item_columns"])
    gathered = {int(column): options for column, options in found.get("gathered_from", {}).items()}
    items.update(option for column in items & gathered.keys() for option in gathered[column])
    spread = [each["columns_low_to_high"] for each in expected.get("option_items") or ()]
    if long := expected.get("long"):
        enough = len(items) + len(found["check_columns"]) >= long["item_count"]
        return wrong if enough else wrong | {"missed items": []}
    median, wanted = found["median_seconds"], expected["median_seconds"]
    if (median is None) != (wanted is None) or (wanted and abs(median - wanted) > max(1, 0.01 * wanted)):
        wrong["time"] = expected["duration_positions"] + found["time_columns"]
    return wrong | {
        fault: columns
        for fault, columns in (
            ("missed items", sorted({*expected["items"], *(options[0] for options in spread)} - items)),
            ("false items", sorted(set(expected["not_items"]) & items)),
            ("order", _misordered(found, expected)),
        )
        if columns
    }


def _misordered(found, expected):
    """The items whose labels are out of order, lack an answer, or include one that is no point of the scale."""
    read = {column: list(map(key_of, grid["answers"])) for grid in found["grids"] for column in grid["columns"]}
    synonyms = {column: list(map(key_of, g.get("synonyms", ()))) for g in found["grids"] for column in g["columns"]}
    off_scale = set(map(key_of, map(str, expected.get("off_scale") or ())))
    wrong = {column for column, points in read.items() if off_scale.intersection(points) and not _numbers(points)}
    orders = expected.get("labels_low_to_high") or ()
    for columns, labels in zip(expected["grids"] if orders else (), orders, strict=True):
        wanted = list(dict.fromkeys(map(key_of, labels)))
        if read.keys() >= set(columns) and not any(_numbers(read[column]) for column in columns):
            offered = {point for column in columns for point in read[column] + synonyms[column]}
            wrong.update(() if offered.issuperset(wanted) else columns)
        for column in read.keys() & columns:
            given = [point for point in read[column] if point in wanted]
            if not _numbers(read[column]) and [w for w in wanted if w in given] not in (given, given[::-1]):
                wrong.add(column)
    return sorted(wrong.intersection(expected["items"])) + _misordered_options(found, expected, read)


def _misordered_options(found, expected, read):
    """The gathered columns whose answers are not those of `option_items`, in either direction."""
    sources = {int(column): set(options) for column, options in found.get("gathered_from", {}).items()}
    wrong = []
    for each in expected.get("option_items") or ():
        wanted = list(map(key_of, each["labels_low_to_high"]))
        for column in (column for column in read.keys() & sources if each["columns_low_to_high"][0] in sources[column]):
            if [label for label in wanted if label in read[column]] not in (read[column], read[column][::-1]):
                wrong += [] if _numbers(read[column]) else [column]
    return wrong


def _numbers(points):
    return all(point.lstrip("-").isdecimal() for point in points)


def doubted_columns(found):
    named = {
        column
        for grid in found["grids"]
        for column in grid["columns"]
        if any(doubt.startswith(grid["name"][:45]) for doubt in found["doubts"])
    }
    doubted = named | set(found.get("doubted_columns", ()))
    return doubted.union(*(found.get("gathered_from", {}).get(str(column), ()) for column in doubted))


def outcome(found, expected):
    """A doubt counts only if every kind of fault in the file has one on a column concerned."""
    if not (wrong := faults(found, expected)):
        return RIGHT
    doubted = doubted_columns(found)
    return DOUBTED if all(doubted.intersection(columns) for columns in wrong.values()) else SILENT


def run(folder=SHARED / "exports", heed=MAIN):
    outcomes, items, asked = Counter(), Counter(), 0
    for expected in json.loads((folder / "expected.json").read_text("utf-8"))["files"]:
        done = subprocess.run([sys.executable, heed, "inspect", folder / expected["file"]], capture_output=True)
        if done.returncode:
            outcomes[REFUSED] += 1
            print(expected["file"], REFUSED)
            continue
        found = json.loads(done.stdout)
        result, wrong = outcome(found, expected), faults(found, expected)
        outcomes[result] += 1
        asked += result == RIGHT and bool(doubted_columns(found) - set(found["check_columns"]))
        items.update({fault: len(columns) for fault, columns in wrong.items()} | {"all": len(expected["items"])})
        print(expected["file"], result, {fault: len(columns) for fault, columns in wrong.items()} or "")
    for result in (RIGHT, DOUBTED, SILENT, REFUSED):
        print(f"{result}: {outcomes[result]} of {outcomes.total()}")
    print(f"right, with a doubt shown all the same: {asked}")
    print(f"of {items['all']} items, {items['missed items']} missed; {items['false items']} other columns taken")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--heed", type=Path, default=MAIN, help="the main.py of the Heed to score")
    run(**vars(parser.parse_args()))
