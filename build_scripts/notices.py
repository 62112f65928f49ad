"""The licence notices of everything that the standalone app contains."""

import re
import sys
import sysconfig
import tomllib
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

_INTRODUCTION = """Heed contains the following software, each part under its own licence.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are separate library files in
this folder, which you may replace with your own builds. Their source code is at https://code.qt.io.
"""


def notices(project: Path) -> str:
    waiting = tomllib.loads(project.read_text("utf-8"))["project"]["dependencies"]
    found: dict[str, Distribution] = {}
    while waiting:
        try:
            package = distribution(re.split(r"[^\w.-]", waiting.pop())[0])
        except PackageNotFoundError:
            continue  # Needed only on another system.
        if found.setdefault(package.name.lower(), package) is package:
            waiting += [needed for needed in package.requires or () if "extra ==" not in needed]
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = [path.read_text("utf-8") for folder in folders for path in folder.glob("LICENSE*.txt")][:1]
    parts = [_INTRODUCTION, "\n\n".join([f"Python {sys.version.split()[0]}\nPSF-2.0", *python])]
    parts += [_notice(found[name]) for name in sorted(found)]
    parts += [path.read_text("utf-8") for path in sorted(Path(__file__).with_name("licences").iterdir())]
    return f"\n\n{'=' * 100}\n\n".join(parts)


def _notice(package: Distribution) -> str:
    stated = (package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""])[0]
    files = [file for file in package.files or () if re.match(r"licen[cs]e|copying|notice", file.name, re.IGNORECASE)]
    texts = [
        Path(str(file.locate())).read_text("utf-8", "replace") for file in files if file.suffix not in (".py", ".pyc")
    ]
    return "\n\n".join([f"{package.name} {package.version}\n{stated[:200] if texts else stated}", *texts])
