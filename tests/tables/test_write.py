import datetime as dt
import errno

import pytest

from engine.base import suffixes
from engine.base.errors import UnwritableFile
from engine.base.progress import Cancelled
from engine.mapping.reuse import open_survey
from engine.mapping.times import total_seconds
from engine.tables.read import read_table
from engine.tables.write import write_table
from tests.tables.outputs import output

AWKWARD = [
    "00123",
    "NA",
    "1e5",
    "1" * 20,
    "two\r\nlines",
    "日本語",
    " padded",
    "1.50",
    "<r>x</r>",
    "http://a.b",
    "_x0041_",
]
TYPED = (".xlsx", ".sav", ".dta")


def first_cell(path, name):
    table = read_table(path)
    column = table.columns[table.names.index(name)]
    return column.stored[column.codes[0]]


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_awkward_cells_survive(saved, suffix):
    path = saved(output(text=AWKWARD, n=["3"] * len(AWKWARD)), suffix)
    assert read_table(path).columns[0].cells() == AWKWARD


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_an_essay_survives(saved, suffix):
    essays = ["It’s très long. " * 200 + "End", "é"]
    assert read_table(saved(output(essay=essays, n=["1", "2"]), suffix)).columns[0].cells() == essays


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_a_file_of_nobody_keeps_its_headings(saved, suffix):
    nobody = output(a=["x"], b=["1"])
    nobody.columns[:] = [column.take(slice(0)) for column in nobody.columns]
    assert read_table(saved(nobody, suffix)).names == ["a", "b"]


@pytest.mark.parametrize("suffix", [None, *suffixes.WRITABLE])
def test_a_duration_over_a_day_does_not_wrap(cases, saved, suffix):
    original = cases / "duration-over-a-day.sav"
    table, mapping, _changes = open_survey(saved(original, suffix) if suffix else original)
    assert total_seconds(table, mapping)[0] == 86_425


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_stata_dates_with_a_custom_format_stay_dates(cases, saved, suffix):
    dates = read_table(saved(cases / "formats.dta", suffix)).columns[-4:]
    assert [column.text(0) for column in dates] == ["2022-12-21", "2023-05-18 03:33:20", "2023-05-01", "2022-12-21"]


@pytest.mark.parametrize("suffix", TYPED)
def test_a_decimal_comma_gives_a_number(cases, saved, suffix):
    assert first_cell(saved(cases / "decimal-comma.csv", suffix), "gewicht") == 0.809


@pytest.mark.parametrize("suffix", TYPED)
def test_a_text_files_stamps_become_dates(cases, saved, suffix):
    assert first_cell(saved(cases / "qualtrics-dates.csv", suffix), "EndDate") == dt.datetime(2025, 3, 1, 0, 3, 24)


@pytest.mark.parametrize("suffix", TYPED)
def test_the_wording_is_kept(cases, saved, suffix):
    original = cases / "qualtrics-dates.csv"
    assert read_table(saved(original, suffix)).labels == read_table(original).labels


@pytest.fixture
def old(tmp_path, suffix):
    (path := tmp_path / f"out{suffix}").write_text("old")
    return path


def failing_with(failure):
    def progress(_share):
        raise failure

    return progress


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_a_cancelled_save_leaves_the_old_file_and_nothing_else(old):
    with pytest.raises(Cancelled):
        write_table(output(a=["1"]), old, progress=failing_with(Cancelled()))
    assert {path: path.read_text() for path in old.parent.iterdir()} == {old: "old"}


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
def test_a_full_disk_is_named(old):
    with pytest.raises(UnwritableFile, match="disk is full"):
        write_table(output(a=["1"]), old, progress=failing_with(OSError(errno.ENOSPC, "full")))


@pytest.mark.parametrize("suffix", suffixes.WRITABLE)
@pytest.mark.parametrize("room", [0, 0.5, 0.99])
def test_a_write_that_the_system_cuts_short_is_noticed(tmp_path, suffix, room):
    resource = pytest.importorskip("resource")
    data, target = output(a=[str(n) for n in range(3_000)]), tmp_path / f"out{suffix}"
    write_table(data, target)
    whole, before = target.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(UnwritableFile, match="disk"):
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(room * len(whole)), before[1]))
        try:
            write_table(data, target)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {target: whole}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("in.csv", "never writes over"), ("no/out.csv", "does not exist"), ("folder.csv", "folder"), ("a.doc", ".xlsx")],
)
def test_a_hopeless_target_is_refused(tmp_path, name, cause):
    (source := tmp_path / "in.csv").write_text("mine")
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(UnwritableFile, match=cause):
        write_table(output(a=["1"]), tmp_path / name, [source])


@pytest.mark.parametrize("suffix", [".xlsx", ".sav"])
def test_a_cell_too_long_for_the_format_is_refused(saved, suffix):
    with pytest.raises(UnwritableFile, match="32,767"):
        saved(output(a=["x" * 40_000]), suffix)
