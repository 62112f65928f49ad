"""How often a made-up export is read in the right encoding: python -m tests.benchmarks.encodings [SEED]

Each has 60 people, ten ratings and a column of text from the translations that Linux keeps in /usr/share/locale.
"""

import gettext
import random
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from engine.base.errors import HeedError
from engine.tables.read import read_table

GROUPS = {
    "Western": dict.fromkeys(("de", "fr", "es", "pt_BR", "it", "nl", "sv", "da", "fi"), "cp1252"),
    "East Asian": {"ja": "cp932", "zh_CN": "gb18030", "zh_TW": "cp950", "ko": "cp949"},
    "Others": {
        **{"pl": "cp1250", "cs": "cp1250", "hu": "cp1250", "ru": "cp1251", "uk": "cp1251", "el": "cp1253"},
        **{"tr": "cp1254", "he": "cp1255", "ar": "cp1256", "lt": "cp1257", "th": "cp874"},
    },
}
REPEATS = 20


def phrases(language, encoding):
    found = set()
    for path in Path("/usr/share/locale", language).glob("*/*.mo"):
        with path.open("rb") as file, suppress(Exception):
            found.update(gettext.GNUTranslations(file)._catalog.values())
    plain = (text.strip() for text in found if 2 < len(text) < 120 and not re.search(r'[%\n\r\-_<=/\[",;]', text))
    return sorted(text for text in plain if text.encode(encoding, "ignore").decode(encoding) == text)


def is_read_right(path, texts, encoding, chance, broken=0):
    cells = [texts[person % len(texts)] for person in range(60)]
    lines = [f"P{n},{','.join(chance.choices('12345', k=10))},{cell}".encode(encoding) for n, cell in enumerate(cells)]
    for person in chance.sample(range(60), broken):
        lines[person] = b"\xe3" + b" " + lines[person]
    path.write_bytes(b"\r\n".join([b"id,a,b,c,d,e,f,g,h,i,j,note", *lines]))
    try:
        return read_table(path).columns[-1].cells() == cells
    except HeedError:
        return False


def main(seed):
    chance, right, tried = random.Random(seed), Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for group, languages in GROUPS.items():
            for language, encoding in languages.items():
                known = phrases(language, encoding)
                accented = [text for text in known if not text.isascii()]
                words = [word for text in accented for word in text.split() if not word.isascii() and len(word) < 12]
                for _repeat in range(REPEATS):
                    five = [chance.choice(accented), *chance.sample(known, 4)]
                    for row, texts, saved_as, broken in (
                        (f"{group}, two words", chance.sample(words, 2), encoding, 0),
                        (f"{group}, five phrases", five, encoding, 0),
                        ("UTF-8", five, "utf-8", 0),
                        ("UTF-8 with three broken bytes", five, "utf-8", 3),
                    ):
                        tried[row] += 1
                        right[row] += is_read_right(Path(folder, "export.csv"), texts, saved_as, chance, broken)
    for row in sorted(tried):
        print(f"| {row} | {right[row]} of {tried[row]} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
