"""Bring every .po file up to date with the source: python -m build_scripts.translations [NEW_LANGUAGE...]"""

import sys

from babel.messages import Catalog, extract, pofile

from engine.base.language import TRANSLATIONS
from resources import FOLDER


def source_messages() -> Catalog:
    found = Catalog()
    for package in ("engine", "gui"):
        for _file, _line, text, comments, context in extract.extract_from_dir(
            FOLDER.parent / package, comment_tags=("Translators:",), strip_comment_tags=True
        ):
            found.add(text, auto_comments=comments, context=context)
    for message in found:
        message.flags.discard("python-format")  # Heed formats with braces, so a percent sign is only that.
    return found


def read_catalogue(code: str) -> Catalog:
    path = TRANSLATIONS / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="Heed", header_comment="# Heed's text.", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file, locale=code)


def write_catalogue(catalogue: Catalog) -> None:
    """Sorted and without places in the source, so that the file changes only when its text does."""
    with (TRANSLATIONS / f"{catalogue.locale}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=0, no_location=True, sort_output=True, ignore_obsolete=True)


def update(code: str, messages: Catalog) -> Catalog:
    catalogue = read_catalogue(code)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def main() -> None:
    messages = source_messages()
    for code in sorted({*sys.argv[1:], *(path.stem for path in TRANSLATIONS.glob("*.po"))}):
        write_catalogue(catalogue := update(code, messages))
        print(f"{code}: {sum(not any(message.string or ()) for message in catalogue if message.id)} to translate")


if __name__ == "__main__":
    main()
