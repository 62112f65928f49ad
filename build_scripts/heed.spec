# PyInstaller's description of the app, for all three systems. build.py makes the icon and notices that it uses.
import re
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

ROOT = Path(SPECPATH).parent
MADE = Path(workpath).parents[1]
sys.path.insert(0, str(ROOT))

from build_scripts.notices import system_notices  # noqa: E402
from engine import __version__  # noqa: E402
from engine.base import suffixes  # noqa: E402
from engine.base.language import languages  # noqa: E402

own_modules = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("engine", "gui")
    for path in (ROOT / package).rglob("*.py")
]
own_data = [
    (str(path), str(path.parent.relative_to(ROOT)))
    for path in (ROOT / "resources").rglob("*.*")
    if path.suffix not in (".py", ".pyc")
]
# chardet's compiled part has a name that changes with each release.
chardet_core = [
    ".".join([*file.parts[:-1], file.name.split(".")[0]]) for file in files("chardet") if "__mypyc" in file.name
]
# Of Arrow, only the CSV reader and what pandas uses. The rest includes clients for cloud storage.
ARROW = re.compile(r"pyarrow(\.(lib|_?csv|_?compute.*|ipc|types|util|vendored.*|pandas_compat|_generated_version))?$")

analysis = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    binaries=collect_dynamic_libs("xgboost"),
    datas=[
        *own_data,
        (str(ROOT / "docs"), "resources/docs"),
        (str(MADE / "THIRD-PARTY-NOTICES.txt"), "."),
        *collect_data_files("xgboost", includes=["VERSION"]),
        *collect_data_files("lucide", includes=["lucide.zip"]),
        *collect_data_files("chardet", excludes=["**/*.so", "**/*.pyd", "**/*.c"]),
    ],
    hiddenimports=[
        *own_modules,
        "lucide",
        *chardet_core,
        *collect_submodules("pyreadstat"),
        *collect_submodules("chardet"),
    ],
    excludes=[
        *(
            "tkinter",
            "pytest",
            "_pytest",
            "hypothesis",
            "mypy",
            "pygments",
            "setuptools",
            "pkg_resources",
            "matplotlib",
        ),
        *("IPython", "openpyxl", "rich", "ier", "pyqtgraph.opengl", "pyqtgraph.examples", "ssl", "_ssl", "readline"),
        *("PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick", "PySide6.QtDBus"),
        *(name for name in collect_submodules("pyarrow", lambda name: "tests" not in name) if not ARROW.match(name)),
    ],
)
# Of Babel's and Qt's data for each language, only those that Heed speaks.
SPOKEN = "|".join({*languages(), *(code.split("_")[0] for code in languages())})
UNUSED = re.compile(
    rf"babel/locale-data/(?!(root|{SPOKEN})\.dat)|(Qt|PySide6)/translations/(?!qtbase_({SPOKEN})\.qm)"
    r"|opengl32sw|Qt6?(Quick|Qml|Network|Pdf|VirtualKeyboard|Wayland|Wl|EglF)"
    r"|plugins/(tls|networkinformation|generic|egldeviceintegrations|wayland[^/]*)/|libqgtk3"
    r"|platforms/(lib)?q(vnc|eglfs|linuxfb|minimal|vkkhr|wayland|direct2d)|imageformats/(lib)?q(pdf|webp|tiff|tga|wbmp)"
    r"|sklearn/datasets/(data|descr|images|tests)/"
    r"|arrow_(python_)?(flight|s3|gcs|azure|parquet)|(^|/)(parquet|arrow_(acero|dataset|substrait))\.dll"
    r"|^pyarrow/(include|includes|src|tests)/|^pyarrow/.*\.(lib|pxd|pxi|pyx|pyi)$|libarrow_python\.so(\.\d+\.0\.0)?$"
    r"|^(api-ms-win-.*|ucrtbase)\.dll$",  # Part of Windows 10 and later.
    re.IGNORECASE,
)
binaries, datas = (
    [entry for entry in entries if not UNUSED.search(entry[0].replace("\\", "/"))]
    for entries in (analysis.binaries, analysis.datas)
)
with (MADE / "THIRD-PARTY-NOTICES.txt").open("a", encoding="utf-8") as notices:
    notices.write(system_notices([source for _name, source, _kind in binaries]))
modules = PYZ(analysis.pure)


def program(name: str, console: bool, **details: object) -> EXE:
    return EXE(modules, analysis.scripts, [], exclude_binaries=True, name=name, console=console, upx=False, **details)


if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", __version__)[:3]), 0)
    facts = {
        "ProductName": "Heed",
        "FileDescription": "Heed",
        "ProductVersion": __version__,
        "FileVersion": __version__,
    }
    version = info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([info.StringTable("040904B0", [info.StringStruct(*fact) for fact in facts.items()])]),
            info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])]),
        ],
    )
    # A windowed program has no standard output there, so the command line is a second program.
    programs = [
        program(name, name == "heed", icon=str(MADE / "heed.ico"), version=version) for name in ("HeedApp", "heed")
    ]
else:
    programs = [program("heed", sys.platform == "linux")]
folder = COLLECT(*programs, binaries, datas, name="Heed", upx=False)
if sys.platform == "darwin":
    studies = {
        "CFBundleTypeName": "Heed study",
        "CFBundleTypeRole": "Editor",
        "CFBundleTypeExtensions": [suffixes.STUDY[1:], suffixes.TIMED_STUDY[1:]],
    }
    BUNDLE(
        folder,
        name="Heed.app",
        icon=str(MADE / "heed.icns"),
        bundle_identifier="app.heed.Heed",
        version=__version__,
        info_plist={"CFBundleDocumentTypes": [studies], "NSHighResolutionCapable": True},
    )
