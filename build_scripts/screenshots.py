"""Take the docs' screenshots of the built-in examples: xvfb-run python -m build_scripts.screenshots"""

import argparse
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage

from gui.base import theme
from gui.base.application import application, use_language
from gui.base.storage import Storage
from gui.shell.main_window import MainWindow
from gui.shell.tour import screens
from resources import DOCS

IN_THE_DOCS = {
    "import-2": "import",
    "results-1": "results",
    "respondent-1": "respondent",
    "impact-1": "impact",
    "fieldwork-1": "fieldwork",
    "models-2-1": "models",
    "timed-1": "timed-test",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", type=Path, metavar="DIR", help="save every screen here instead, to look them over")
    parser.add_argument("--language", default="en")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    app = application()
    use_language(app, options.language)
    theme.apply(app, theme.DARK if options.dark else theme.LIGHT)
    target = options.all or DOCS / "images"
    target.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        window = MainWindow(Storage(Path(folder)))
        window.resize(1_366, 720)
        window.show()
        for screen in screens(window):
            if name := screen if options.all else IN_THE_DOCS.get(screen):
                window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888).save(str(target / f"{name}.png"))
        window.close()


if __name__ == "__main__":
    main()
