"""Every figure in docs/benchmarks.md and docs/model-card.md. Peers that are not installed are left out."""

import argparse
import importlib

SUITES = ("detection", "signs", "plan", "speed", "commands", "window", "timed_tests", "judging_options", "training")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}; all if none is named")
    for suite in parser.parse_args().suites or SUITES:
        importlib.import_module(f"tests.benchmarks.{suite}").run()
