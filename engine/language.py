"""The one catalogue that all text for users goes through."""

import gettext

from resources import FOLDER

_catalogue = gettext.translation("heed", FOLDER / "translations", fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext


def listed(names: list[str], most: int = 4) -> str:
    """The first few names for a sentence, with a count of the rest."""
    shown = ", ".join(_("“{text}”").format(text=shortened(name)) for name in names[:most])
    return shown if len(names) <= most else _("{names} and {n:,} more").format(names=shown, n=len(names) - most)


def shortened(text: str, length: int = 50) -> str:
    """One line of at most `length` characters."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def figure(value: float, digits: int = 2) -> str:
    return "–" if value != value else f"{round(value, digits) + 0.0:,.{digits}f}"


def percent(share: float, digits: int = 1) -> str:
    return "–" if share != share else f"{100 * share:.{digits}f}%"


def spoken_time(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return _("{hours} h {minutes} min").format(hours=minutes // 60, minutes=minutes % 60)
    if minutes:
        return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=rest)
    return _("{seconds} s").format(seconds=rest)
