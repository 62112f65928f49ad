"""heed self-test"""

import tempfile
import traceback
from argparse import Namespace
from pathlib import Path

from engine.base.language import _
from engine.cli.commands import WindowServices
from engine.cli.job_checks import engine_checks


def run(options: Namespace, services: WindowServices) -> int:
    failures = 0
    with tempfile.TemporaryDirectory(prefix="heed-self-test-", ignore_cleanup_errors=True) as folder:
        checks = [
            *engine_checks(Path(folder), services.printer),
            (_("Every screen of the window"), lambda: services.self_test(Path(folder))),
        ]
        for name, check in checks:
            try:
                figure = check()
            except Exception:
                failures += 1
                print(f"FAILED  {name}\n{traceback.format_exc()}", flush=True)  # Only simulated data are in play.
            else:
                print(f"ok      {name}" + (f"  [{figure}]" if figure else ""), flush=True)
    print(
        _("{failed} of {n} checks failed.").format(failed=failures, n=len(checks))
        if failures
        else _("All {n} checks passed.").format(n=len(checks))
    )
    return int(failures > 0)
