import csv
import io
import subprocess
import sys

from hypothesis import given
from hypothesis import strategies as st

from engine.tables.dialect import Dialect, dialect_of
from engine.tables.read import read_table
from tests.samples import plain_rows, with_columns

TEXTS = st.text('a", \r\n', max_size=40).map("a".__add__)


def records(text, **dialect):
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


@given(TEXTS)
def test_cells_are_counted_as_the_csv_module_counts_them(text):
    assert dialect_of(text, ",").width == max(map(len, records(text, skipinitialspace=True)))


@given(TEXTS)
def test_typed_spaces_are_dropped_as_the_csv_module_drops_them(text):
    plain = Dialect(",", 1, spaced=True).without_typed_spaces(text)
    assert list(filter(any, records(plain))) == list(filter(any, records(text, skipinitialspace=True)))


def test_a_cell_may_be_longer_than_the_csv_module_allows(write_rows):
    essay = "long, " * 50_000
    assert read_table(write_rows(with_columns(plain_rows(9), essay=[essay]))).columns[-1].text(0) == essay


def test_importing_the_reader_changes_no_setting_of_the_process(request):
    script = (
        "import csv, pyarrow\n"
        "settings = lambda: (csv.field_size_limit(), pyarrow.default_memory_pool().backend_name)\n"
        "before = settings()\n"
        "import engine.tables.read_text\n"
        "print(settings() == before)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=request.config.rootpath, capture_output=True, text=True)
    assert done.stdout.strip() == "True"
