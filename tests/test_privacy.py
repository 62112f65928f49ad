"""What an ethics board is told in docs/privacy.md."""

import gzip
import os
import subprocess
import sys

import pytest

from resources import EXAMPLE_SURVEY, FOLDER
from tests.samples import plain_rows, read_rows, with_columns
from tests.signs.samples import QUESTION, honest_answers

# Python's audit hook sees every socket that Python code could open. Qt could open its own only through QtNetwork.
_WATCHED = """
import os, sys
def refuse(event, _details):
    if event.startswith("socket.") and event != "socket.gethostname":
        print("NETWORK", event, flush=True)
        os._exit(7)
sys.addaudithook(refuse)
"""
_SELF_TEST = """
import main
sys.argv = ["heed", "self-test"]
sys.exit(main.main() or "PySide6.QtNetwork" in sys.modules)
"""
_SESSION = """
from pathlib import Path
from gui.shell import tour
from gui.shell.places import Place
from gui.base import dialogs
from gui.base.application import application
from gui.shell.main_window import MainWindow
from gui.base.storage import Storage, data_folder
app, out = application(headless=True), Path(sys.argv[2])
dialogs.ask, dialogs.choose_target = lambda *_: 1, lambda _parent, _title, name, _kind: out / name.name
window = MainWindow(Storage(data_folder()))
window.show()
list(tour.screens(window, survey=Path(sys.argv[1])))
window.navigator.go(Place.RESULTS)
document = window.workspace.documents.get(".heedstudy")
commands = window.workspace.surveys.commands()
document.note([0], "a note")
window.workspace.documents.recovery.write()
tour.settle(window)
assert list(window.workspace.storage.recovery.glob("*.heedstudy"))
for suffix in (".csv", ".xlsx", ".sav", ".dta"):
    dialog = commands.export(document)
    dialog.format.show_value(suffix)
    dialog.save_button.click()
commands.report(document).save_button.click()
window.workspace.save()
while len(list(out.glob("[!.]*"))) < 6:
    tour.settle(window)
window.close()
"""


@pytest.fixture
def run(tmp_path):
    """In a home and a temporary folder of its own."""
    (tmp_path / "home" / "temp").mkdir(parents=True)
    places = dict.fromkeys(
        ("HOME", "USERPROFILE", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(tmp_path / "home")
    )
    places |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(tmp_path / "home" / "temp")) | {
        "HEED_DATA": str(tmp_path / "home" / "Heed")
    }

    def run(script, *arguments):
        command = [sys.executable, "-c", _WATCHED + script, *arguments]
        return subprocess.run(
            command, cwd=FOLDER.parent, env=os.environ | places, capture_output=True, encoding="utf-8", timeout=600
        )

    return run


def test_the_watch_notices_a_socket(run):
    assert run("import socket; socket.socket()").returncode == 7


def test_arrows_own_tracing_cannot_be_switched_on(run, monkeypatch):
    monkeypatch.setenv("ARROW_TRACING_BACKEND", "ostream")
    done = run("import main; main.main(); print(os.environ.get('ARROW_TRACING_BACKEND'))", "inspect", EXAMPLE_SURVEY)
    assert done.stdout.endswith("}\nNone\n")


def test_no_job_opens_a_socket_or_leaves_a_temporary_file(run, tmp_path):
    done = run(_SELF_TEST)
    assert done.returncode == 0, done.stdout + done.stderr
    assert not list((tmp_path / "home" / "temp").rglob("*.*"))


def test_a_session_leaves_no_id_or_answer_behind(run, write_rows, tmp_path):
    heading, labels, *rows = read_rows(EXAMPLE_SURVEY)
    survey = write_rows(
        [
            [*heading, "comment"],
            [*labels, "Anything else?"],
            *([f"PRIVATE{row[0]}", *row[1:], f"PRIVATE {row[0]}"] for row in rows),
        ]
    )
    (tmp_path / "out").mkdir()
    done = run(_SESSION, survey, tmp_path / "out")
    assert done.returncode == 0, done.stderr
    assert "PRIVATE" not in done.stdout + done.stderr
    left = [path for path in (tmp_path / "home").rglob("*") if path.is_file() and "fontconfig" not in path.parts]
    assert sorted(path.suffix for path in left) == [".heedmodel", ".ini", ".json"]
    assert not any(
        b"PRIVATE" in (gzip.decompress if path.suffix == ".heedmodel" else bytes)(path.read_bytes()) for path in left
    )
    assert len(list((tmp_path / "out").iterdir())) == 6


_SCREEN = """
import main
sys.argv[0] = "heed"
sys.exit(main.main())
"""


def test_addresses_panel_ids_and_text_stay_out_of_every_file_but_the_export(run, write_rows, tmp_path):
    """Each of them gives someone a reason for removal or a doubt."""
    columns = {
        "workerId": [f"PRIVATE{n % 145:03}" for n in range(150)],
        "IPAddress": [f"10.77.66.{n % 140 + 1}" for n in range(150)],
        QUESTION: ["PRIVATE fdbfdsbyxfb", *(f"PRIVATE {answer}" for answer in honest_answers(149))],
    }
    survey = write_rows(with_columns(plain_rows(), **columns))
    names = {"--report": "report.html", "--study": "s.heedstudy", "--save-plan": "plan.json", "--flow": "flow.csv"}
    options = [part for option, name in names.items() for part in (option, tmp_path / name)]
    screened = run(_SCREEN, "screen", survey, "--out", tmp_path / "out.csv", *options)
    inspected = run(_SCREEN, "inspect", survey, "--save-mapping", tmp_path / "mapping.json")
    heading, *rows = read_rows(tmp_path / "out.csv")
    assert {"duplicate", "same_address", "poor_text"} <= {
        key for row in rows for key in row[heading.index("heed_signs")].split(";")
    }
    saved = [(tmp_path / name).read_bytes() for name in (*names.values(), "mapping.json")]
    written = [(gzip.decompress(each) if each.startswith(b"\x1f\x8b") else each).decode() for each in saved]
    told = " ".join(
        [screened.stdout, inspected.stdout, *written, *(row[heading.index("heed_reasons")] for row in rows)]
    )
    assert "private" not in told.lower()
    assert "10.77.66" not in told
