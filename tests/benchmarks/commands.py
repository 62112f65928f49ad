"""Every command as a whole process, by size."""

from tests.benchmarks.inputs import SIZES, folder, grown_file, opened_files, size_name, suits, survey_file, timed_test
from tests.benchmarks.measuring import HEED, process, show_by_size, time_and_memory


def commands(size):
    out, source = folder() / "out", survey_file(*size)
    screen = ["screen", source, "--out", f"{out}.csv"]
    for name, path in opened_files(*size).items():
        yield f"`inspect` {name}", ["inspect", path]
    for kind in ("csv", "xlsx", "sav", "dta"):
        if suits(kind, *size):
            yield f"`screen` to {kind}", ["screen", source, "--out", f"{out}.{kind}"]
    yield "`screen --model paper`", [*screen, "--model", "paper"]
    yield "`screen --indices`", [*screen, "--indices"]
    for kind in ("pdf", "docx", "html"):
        yield f"`screen --report` {kind}", [*screen, "--report", f"{out}.{kind}"]
    yield "`screen --study`", [*screen, "--study", f"{out}.heedstudy"]
    yield "`screen --previous`", ["screen", grown_file(*size), "--out", f"{out}.csv", "--previous", f"{out}.heedstudy"]
    train = ["train", survey_file(*size, "checked"), "--out", f"{out}.heedmodel"]
    yield "`train`", train
    if suits("train-paper", *size):
        yield "`train --method paper`", [*train, "--method", "paper"]
    if suits("test", *size):
        yield "`test`", ["test", timed_test(*size)[0], "--out", out]
        design = ["--people", size[0], "--items", size[1], "--correlations", 0.5, "--difficulties", 0]
        yield "`simulate`, one replication", ["simulate", "--study", 2, "--replications", 1, *design, "--out", out]


def run(sizes=SIZES):
    columns = {
        size_name(size): {name: time_and_memory(*process(*HEED, *command)[:2]) for name, command in commands(size)}
        for size in sizes
    }
    show_by_size("Commands: seconds (peak MB) by people × items", "Command", columns)
