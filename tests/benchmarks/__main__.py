"""Every figure in docs/benchmarks.md and docs/model-card.md. Peers that are not installed are left out."""

import argparse
import importlib

SUITES = ("detection", "signs", "plan", "speed", "commands", "window", "timed_tests", "judging_options", "training")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all if none is named")
    parser.add_argument("--people", type=int, nargs="+", help="only these sizes, of 100 items, in commands and window")
    options = parser.parse_args()
    for suite in options.suites or SUITES:
        run = importlib.import_module(f"tests.benchmarks.{suite}").run
        if options.people and suite in ("commands", "window"):
            run([(people, 100) for people in options.people])
        else:
            run()
