"""Set up whatever is missing, then run Heed or its tests. Needs only Python 3.11 or later.

python build_scripts/run.py app [ARGUMENT...]    the window, or with a subcommand the command line
python build_scripts/run.py test [ARGUMENT...]   the tests
python build_scripts/run.py build                the standalone app for this system
python build_scripts/run.py setup                everything that the three need, and nothing more
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
JOBS = {
    "app": ("", [str(ROOT / "main.py")]),
    "test": ("dev", ["-m", "pytest"]),
    "build": ("app", ["-m", "build_scripts.build"]),
    "setup": ("dev,app", ["-c", ""]),
}
# What Qt loads on Linux, and the Debian and Ubuntu package of each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}


def install_qt_libraries() -> None:
    missing = []
    for library, package in QT_LIBRARIES.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    if not missing:
        return
    install = ["apt-get", "install", "-y", *missing, "fonts-dejavu-core"]
    if not shutil.which("apt-get"):
        sys.exit("Qt needs your system's equivalent of these Debian packages: " + " ".join(missing))
    if os.geteuid():
        sys.exit(
            f"Qt needs system libraries. Run this, then try again:\n  sudo apt-get update && sudo {' '.join(install)}"
        )
    subprocess.run(["apt-get", "update"], check=True)
    subprocess.run(install, check=True)


def install_packages(extras: str) -> None:
    """Only when pyproject.toml has changed, or these extras are new."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:12]
    marks = [ENVIRONMENT / f"installed-{digest}-{extra}" for extra in {"", *extras.split(",")}]
    if all(mark.exists() for mark in marks):
        return
    if (
        not any(ENVIRONMENT.glob("installed-*"))
        and subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT]).returncode
    ):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, run:\n  sudo apt-get install python3-venv")
    print("Installing Heed's packages. This takes a few minutes, once.", file=sys.stderr)
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.run([*command, f".[{extras}]" if extras else "."], cwd=ROOT).returncode:
        sys.exit("The packages could not be installed. See pip's message above.")
    for mark in marks:
        mark.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Heed needs Python 3.11 or later.")
    if not arguments or arguments[0] not in JOBS:
        sys.exit(__doc__)
    extras, command = JOBS[arguments[0]]
    if sys.platform == "linux":
        install_qt_libraries()
    install_packages(extras)
    return subprocess.run(
        [str(PYTHON), *command, *arguments[1:]], cwd=None if arguments[0] == "app" else ROOT
    ).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
