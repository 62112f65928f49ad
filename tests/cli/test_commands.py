import json
import os
import subprocess
import sys

import pytest

import main
from resources import EXAMPLE_SURVEY, EXAMPLE_TEST
from tests.samples import plain_rows, read_rows, with_columns


@pytest.fixture
def heed(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["heed", *map(str, arguments)])
        try:
            status = main.main()
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_inspect_reads_the_example(heed):
    status, out, _ = heed("inspect", EXAMPLE_SURVEY, "--save-mapping", "m.json")
    found = json.loads(out)
    assert status == 0
    assert found["rows"] == 480
    assert len(found["item_columns"]) == 32
    assert found["check_columns"] == [16, 33]


def test_a_saved_mapping_screens_as_the_guesses_did(heed, tmp_path):
    heed("inspect", EXAMPLE_SURVEY, "--save-mapping", "m.json")
    heed("screen", EXAMPLE_SURVEY, "--out", "a.csv")
    heed("screen", EXAMPLE_SURVEY, "--out", "b.csv", "--mapping", "m.json")
    assert read_rows(tmp_path / "a.csv") == read_rows(tmp_path / "b.csv")


@pytest.mark.parametrize("rows", [[["id", "name"], [1, "a"]], [["id", "name"]]])
def test_inspect_succeeds_without_items(heed, write_rows, rows):
    status, out, _ = heed("inspect", write_rows(rows))
    assert (status, json.loads(out)["item_columns"], json.loads(out)["median_seconds"]) == (0, [], None)


def test_the_paper_s_model_on_the_real_export(heed, climate, tmp_path):
    assert heed("screen", climate, "--out", "out.csv", "--model", "paper")[0] == 0
    heading, *rows = read_rows(tmp_path / "out.csv")
    assert len(rows) == 1_537
    assert sum(row[heading.index("heed_probability")] != "" for row in rows) == 1_536


def test_the_flow_ends_at_the_rows_that_are_kept(heed, tmp_path):
    heed("screen", EXAMPLE_SURVEY, "--out", "kept.csv", "--rows", "kept", "--flow", "flow.csv")
    heading, *steps = read_rows(tmp_path / "flow.csv")
    assert heading[:4] == ["rule", "action", "records", "remaining"]
    assert steps[0][:2] == ["preview", "leave out"]
    assert int(steps[-1][3]) == len(read_rows(tmp_path / "kept.csv")) - 1


def test_a_saved_plan_screens_as_its_options_did(heed, tmp_path):
    heed(
        "screen",
        EXAMPLE_SURVEY,
        "--out",
        "a.csv",
        "--plan",
        "detector",
        "--level",
        "extensive",
        "--save-plan",
        "p.json",
    )
    heed("batch", EXAMPLE_SURVEY, "--out", "b", "--plan", "p.json")
    assert read_rows(tmp_path / "b" / "simulated-survey-screened.csv") == read_rows(tmp_path / "a.csv")


@pytest.mark.parametrize("plan", ["default", "detector"])
def test_remove_failers_removes_everyone_who_failed_a_check(heed, tmp_path, plan):
    heed("inspect", EXAMPLE_SURVEY, "--save-mapping", "m.json")
    mapping = json.loads((tmp_path / "m.json").read_text())
    mapping["content"]["checks_confirmed"] = True
    (tmp_path / "m.json").write_text(json.dumps(mapping))
    heed(
        "screen",
        EXAMPLE_SURVEY,
        "--out",
        "o.csv",
        "--mapping",
        "m.json",
        "--remove-failers",
        "--plan",
        plan,
        "--rows",
        "kept",
    )
    heading, *rows = read_rows(tmp_path / "o.csv")
    assert {row[heading.index("heed_failed_checks")] for row in rows} == {"0"}


def test_a_daily_update_lists_only_the_new_removals_by_the_chosen_id(heed, write_rows, tmp_path):
    rows = with_columns(plain_rows(), code=[f"c{n}" for n in range(150)])
    rows[3][1] = rows[140][1] = "4"
    heed("screen", write_rows(rows[:101], "1.csv"), "--out", "o.csv", "--study", "s.heedstudy", "--threshold", 1)
    daily = ("--previous", "s.heedstudy", "--study", "s.heedstudy", "--rows", "new-removals", "--id-column", "code")
    heed("screen", write_rows(rows, "2.csv"), "--out", "new.csv", *daily)
    listed = [row[0] for row in read_rows(tmp_path / "new.csv")]
    assert listed[0] == "code"
    assert "c139" in listed
    assert "c2" not in listed


def test_an_output_never_replaces_the_earlier_study_s_data_file(heed, write_rows):
    heed("screen", write_rows(plain_rows()[:99], "1.csv"), "--out", "o.csv", "--study", "s.heedstudy")
    assert (
        "never writes over"
        in heed("screen", write_rows(plain_rows()), "--out", "1.csv", "--previous", "s.heedstudy")[2]
    )


def test_levels_and_thresholds(heed):
    options = [("--threshold", 1), ("--level", "minimal"), (), ("--level", "extensive"), ("--threshold", 0)]
    counts = [
        int(heed("screen", EXAMPLE_SURVEY, "--out", "out.csv", "--plan", "detector", *option)[1].split()[0])
        for option in options
    ]
    assert counts == sorted(set(counts))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("screen empty.csv --out out.csv", "empty"),
        ("screen paper.pdf --out out.csv", "PDF"),
        ("screen names.csv --out out.csv", "No rating items"),
        ("screen headings.csv --out out.csv", "no rows"),
        ("screen survey.csv --out no/out.csv", "does not exist"),
        ("screen survey.csv --out survey.csv", "never writes over"),
        ("screen survey.csv --out out.csv --report r.doc", ".pdf"),
        ("screen survey.csv --out out.csv --model gone", "no model"),
        ("screen survey.csv --out out.csv --mapping names.csv", "not a Heed mapping"),
        ("screen survey.csv --out out.csv --threshold 50", "0 to 1"),
        ("screen survey.csv --out out.csv --remove-failers", "confirmed"),
        ("screen survey.csv --out out.csv --encoding klingon", "klingon"),
        ("inspect survey.csv --save-mapping survey.csv", "never writes over"),
        ("train survey.csv --out m.heedmodel", "needs an attention check"),
        ("test survey.csv --out results", "timed test"),
        ("simulate --study 1 --out results --correlations 2", "Correlations"),
        ("screen survey.csv --out out.csv --plan strict", "no plan"),
        ("screen survey.csv --out out.csv --plan names.csv", "not a Heed plan"),
        ("screen survey.csv --out out.csv --flow out.csv", "name of its own"),
        ("screen survey.csv --out out.csv --id-column nobody", "no column"),
        ("screen survey.csv --out out.csv --previous names.csv", "not a Heed study"),
        ("scren", "invalid choice"),
    ],
)
def test_unusable_input_gets_one_message_and_changes_nothing(heed, write_rows, tmp_path, arguments, cause):
    write_rows(plain_rows()), write_rows([], "empty.csv"), write_rows([["%PDF-1.4"]], "paper.pdf")
    write_rows([["name"], *([f"n{n}"] for n in range(50))], "names.csv"), write_rows([["old"]], "out.csv")
    write_rows(plain_rows()[:1], "headings.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = heed(*arguments.split())
    assert status == 2
    assert out == ""
    assert err.count("\n") == 1
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_train_uses_the_mapping_beside_a_file_and_its_model_screens(heed, write_rows, tmp_path):
    for name, people in (("a.csv", 150), ("b.csv", 160)):
        write_rows(with_columns(plain_rows(people), check=list("2222134")), name)
    heed("inspect", "a.csv", "--save-mapping", "a.csv.mapping.json")
    mapping = json.loads((tmp_path / "a.csv.mapping.json").read_text())
    mapping["content"]["fields"][-1]["right"] = ["2", "3", "4"]
    (tmp_path / "a.csv.mapping.json").write_text(json.dumps(mapping))
    assert heed("train", "a.csv", "b.csv", "--out", "m.heedmodel", "--results", "results")[0] == 0
    assert [row[2:5] for row in read_rows(tmp_path / "results" / "detection.csv")[-2:]] == [
        ["a", "150", "21"],
        ["b", "160", "68"],
    ]
    assert heed("screen", EXAMPLE_SURVEY, "--out", "out.csv", "--model", "m.heedmodel")[0] == 0


def test_test_and_simulate_write_their_files(heed, tmp_path):
    assert heed("test", EXAMPLE_TEST, "--out", "t", "--options", 5)[0] == 0
    persons, items = read_rows(tmp_path / "t" / "persons.csv"), read_rows(tmp_path / "t" / "items.csv")
    assert {
        "rte",
        "theta_3pl",
        "theta_moderated",
        "theta_mirt",
        "se_3pl",
        "se_moderated",
        "se_mirt",
        "effort_mirt",
    } <= set(persons[0])
    assert (len(persons), len(items), items[1][1]) == (601, 25, "5")
    assert json.loads((tmp_path / "t" / "fit.json").read_text())["mirt"]["converged"]
    assert heed("simulate", "--study", 2, "--replications", 1, "--people", 200, "--items", 10, "--out", "s")[0] == 0
    assert len(read_rows(tmp_path / "s" / "study2_abilities.csv")) == 10


def test_a_report_needs_no_display_and_screening_no_qt(tmp_path):
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [
        sys.executable,
        "-X",
        "importtime",
        main.__file__,
        "screen",
        EXAMPLE_SURVEY,
        "--out",
        tmp_path / "out.csv",
    ]
    imported = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stderr
    assert not any(library in imported for library in ("PySide6", "sklearn", "scipy"))
    subprocess.run([*command, "--report", tmp_path / "r.pdf"], env=environment, capture_output=True, check=True)
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")


def test_a_reader_that_stops_listening_causes_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, main.__file__, "inspect", EXAMPLE_SURVEY], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
