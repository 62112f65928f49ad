"""The licence notices of everything that the standalone app contains."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import Distribution, PackageNotFoundError, PackagePath, distribution
from pathlib import Path

_INTRODUCTION = """Heed contains the following software, each part under its own licence.

Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are separate library files in
this folder, which you may replace with your own builds. Their source code is at https://code.qt.io.

A licence that is only named below is given in full at the end.
"""
LICENCES = Path(__file__).with_name("licences")
BUNDLED = Path(__file__).with_name("bundled.toml")
_RULE = f"\n\n{'=' * 100}\n\n"
_SHARED = Path("/usr/share")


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
    parts += _bundled_notices()
    parts += [f"{path.name}\n\n{path.read_text('utf-8')}" for path in sorted(LICENCES.iterdir())]
    return _RULE.join(parts)


def system_notices(libraries: list[str]) -> str:
    """For the libraries that a build on Debian or Ubuntu copies from the system, with the licences that they cite."""
    if not shutil.which("dpkg-query"):
        return ""
    # A package may list a library under /lib or under /usr/lib.
    patterns = [f"*{path.removeprefix('/usr')}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    owners = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    packages = sorted(set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE)))
    texts = [f"{name}\n\n{(_SHARED / 'doc' / name / 'copyright').read_text('utf-8', 'replace')}" for name in packages]
    cited = [path for path in sorted(_SHARED.glob("common-licenses/*")) if any(str(path) in text for text in texts)]
    return "".join(_RULE + text for text in [*texts, *(f"{path}\n\n{path.read_text('utf-8')}" for path in cited)])


def _notice(package: Distribution) -> str:
    stated = (package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""])[0]
    texts = [_text(file) for file in package.files or () if _is_licence(file)]
    heading = f"{package.name} {package.version}\n{stated[:200] if texts else stated}"
    return "\n\n".join([heading, *texts, *rust_crates(package)])


def _is_licence(file: PackagePath) -> bool:
    """By its own name, or by that of its folder, as in pandas' LICENSES/NUMPY_LICENSE."""
    named = any(re.match(r"licen[cs]e|copying|notice", part, re.IGNORECASE) for part in file.parts)
    return named and file.suffix not in (".py", ".pyc")


def _text(file: PackagePath) -> str:
    return Path(str(file.locate())).read_text("utf-8", "replace")


def rust_crates(package: Distribution) -> list[str]:
    """Those compiled into it, from the wheel's own bill of materials."""
    bills = [json.loads(_text(file)) for file in package.files or () if file.name.endswith(".cyclonedx.json")]
    crates = [part for bill in bills for part in bill.get("components", ()) if part.get("scope") != "excluded"]
    return [
        f"Contains {crate['name']} {crate['version']}\n"
        f"Copyright (c) {re.sub(r' <[^>]*>', '', crate.get('author') or 'its authors')}\n"
        f"Licence: {' AND '.join(licence['expression'] for licence in crate['licenses'])}"
        for crate in crates
        if crate.get("purl", "").startswith("pkg:cargo/")
    ]


def _bundled_notices() -> list[str]:
    return [
        f"{name}\nCopyright (c) {about['copyright']}\nLicence: {', '.join(about['licences']) or 'see below'}\n"
        + about.get("statement", "")
        for name, about in tomllib.loads(BUNDLED.read_text("utf-8")).items()
    ]
