"""Build the standalone app for this system into dist/: python build_scripts/run.py build"""

import argparse
import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from build_scripts.notices import notices
from engine import __version__
from resources import ICON

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


def freeze(work: Path) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    work.mkdir(parents=True, exist_ok=True)
    icon = QImage(256, 256, QImage.Format.Format_ARGB32)
    icon.fill(Qt.GlobalColor.transparent)
    with QPainter(icon) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    if not icon.save(str(work / {"windows": "heed.ico", "macos": "heed.icns", "linux": "heed.png"}[SYSTEM])):
        sys.exit("Qt could not write the icon.")
    (work / "THIRD-PARTY-NOTICES.txt").write_text(notices(ROOT / "pyproject.toml"), "utf-8")
    folders = ["--distpath", str(work / "app"), "--workpath", str(work / "pyinstaller")]
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders, HERE / "heed.spec"],
        check=True,
    )


def package(system: str, work: Path) -> list[Path]:
    app = work / "app" / ("disk" if system == "macos" else "Heed")
    if system == "macos":
        shutil.rmtree(app, ignore_errors=True)
        shutil.copytree(work / "app" / "Heed.app", app / "Heed.app", symlinks=True)
        (app / "Applications").symlink_to("/Applications")
    shutil.copy(ROOT / "LICENSE", app / "LICENSE.txt")
    shutil.copy(work / "THIRD-PARTY-NOTICES.txt", app)
    DIST.mkdir(exist_ok=True)
    stem = DIST / f"Heed-{__version__}-{system}-{'x86_64' if system == 'windows' else platform.machine()}"
    if system == "macos":
        subprocess.run(
            ["hdiutil", "create", "-ov", "-format", "UDZO", "-volname", "Heed", "-srcfolder", app, f"{stem}.dmg"],
            check=True,
        )
        return [Path(f"{stem}.dmg")]
    if system == "linux":
        for extra in (work / "heed.png", HERE / "heed.desktop", HERE / "add-to-menu.sh"):
            shutil.copy(extra, app)
        with tarfile.open(f"{stem}.tar.gz", "w:gz", compresslevel=4) as archive:
            archive.add(app, "Heed", filter=lambda entry: entry.replace(uid=0, gid=0, uname="", gname="", deep=False))
        return [Path(f"{stem}.tar.gz")]
    makensis = shutil.which("makensis") or shutil.which(
        "makensis", path=os.environ.get("PROGRAMFILES(X86)", "") + "/NSIS"
    )
    if not makensis:
        sys.exit("The installer needs NSIS. Install it, then run this again with --only package.")
    settings = {"APP": app, "ICON": work / "heed.ico", "OUT": f"{stem}-setup.exe", "VERSION": __version__}
    with subprocess.Popen(
        [
            makensis,
            "-V2",
            "-INPUTCHARSET",
            "UTF8",
            *(f"-D{name}={value}" for name, value in settings.items()),
            HERE / "heed.nsi",
        ]
    ) as installer:
        portable = shutil.make_archive(f"{stem}-portable", "zip", app.parent, app.name)
    if installer.returncode:
        sys.exit("NSIS failed.")
    return [Path(f"{stem}-setup.exe"), Path(portable)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("freeze", "package"))
    parser.add_argument(
        "--system", choices=("windows", "macos", "linux"), default=SYSTEM, help="whose frozen app to package"
    )
    options = parser.parse_args()
    work = ROOT / "build" / options.system
    if options.only != "package":
        freeze(work)
    for path in package(options.system, work) if options.only != "freeze" else ():
        digest = hashlib.sha256(path.read_bytes()).hexdigest()
        Path(f"{path}.sha256").write_text(f"{digest}  {path.name}\n", newline="\n")
        print(f"{path.name}: {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
