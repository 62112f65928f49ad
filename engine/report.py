"""A report as plain data, and as HTML. Qt draws its charts and prints its PDF; `main.py` hands that in."""

import base64
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from engine import suffixes
from engine.charts import Chart
from engine.errors import UnwritableFile
from engine.files import refuse_unwritable, replacing
from engine.language import _, current_language
from engine.progress import Progress, unwatched

CHART_SIZE = (660, 270)
_STYLE = """
body { font-family: 'Segoe UI', 'Helvetica Neue', 'Noto Sans', sans-serif; font-size: 10pt; color: #1c2430; }
h1 { font-size: 19pt; margin-bottom: 2px; }
h2 { font-size: 13pt; color: #1f5fa8; margin-top: 20px; margin-bottom: 6px; }
p { margin-top: 6px; margin-bottom: 6px; }
table { border-collapse: collapse; margin-top: 6px; margin-bottom: 8px; }
th { background-color: #e9eef5; }
th, td { padding: 3px 8px; border-bottom: 1px solid #cfd6e0; font-size: 9pt; }
.note { color: #556070; font-size: 9pt; }
html.web body { max-width: 720px; margin: 2em auto; }
html.web img { max-width: 100%; height: auto; }
"""


@dataclass(frozen=True)
class Paragraph:
    text: str
    minor: bool = False


@dataclass(frozen=True)
class Figures:
    """A small table of text."""

    headings: list[str]
    rows: list[list[str]]
    text_columns: int = 1
    """How many columns on the left are words; the others are numbers."""


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Paragraph | Figures | Chart]


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    sections: list[Section]


Press = Callable[[Report, bool, Progress], bytes]
"""Makes a report's file: a web page if the flag is set, else a PDF."""


def check_report_target(path: Path, inputs: Iterable[Path]) -> None:
    refuse_unwritable(path, inputs)
    if path.suffix.lower() not in suffixes.REPORTS:
        raise UnwritableFile(
            _("“{file}” was not saved. End a report's name with .pdf or .html.").format(file=path.name)
        )


def save_report(
    report: Report, path: Path, press: Press, inputs: Iterable[Path] = (), progress: Progress = unwatched
) -> None:
    inputs = list(inputs)
    check_report_target(path, inputs)
    data = press(report, path.suffix.lower() == ".html", progress)
    with replacing(path, inputs) as draft:
        draft.write_bytes(data)


def report_html(report: Report, png: Callable[[Chart], bytes], web: bool) -> str:
    """One file that needs nothing else: the charts are inside it."""
    body = [f"<h1>{escape(report.title)}</h1>", f'<p class="note">{escape(report.subtitle)}</p>']
    for section in report.sections:
        body += [f"<h2>{escape(section.title)}</h2>", *(_block_html(block, png) for block in section.blocks)]
    head = f'<meta charset="utf-8"><title>{escape(report.title)}</title><style>{_STYLE}</style>'
    start = f'<!DOCTYPE html>\n<html lang="{current_language()}" class="{"web" if web else "paper"}">'
    return f"{start}<head>{head}</head><body>\n" + "\n".join(body) + "\n</body></html>\n"


def _block_html(block: Paragraph | Figures | Chart, png: Callable[[Chart], bytes]) -> str:
    if isinstance(block, Paragraph):
        return ('<p class="note">' if block.minor else "<p>") + escape(block.text) + "</p>"
    if isinstance(block, Chart):
        source = "data:image/png;base64," + base64.b64encode(png(block)).decode()
        return (
            f'<p><img src="{source}" width="{CHART_SIZE[0]}" height="{CHART_SIZE[1]}" alt="{escape(block.title)}"></p>'
        )

    def row(tag: str, cells: list[str]) -> str:
        sides = ["left" if position < block.text_columns else "right" for position in range(len(cells))]
        return (
            "<tr>"
            + "".join(f'<{tag} align="{s}">{escape(c)}</{tag}>' for s, c in zip(sides, cells, strict=True))
            + "</tr>"
        )

    head = f"<thead>{row('th', block.headings)}</thead>" if any(block.headings) else ""
    return f'<table width="100%">{head}' + "".join(row("td", cells) for cells in block.rows) + "</table>"
