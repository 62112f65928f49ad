"""A report as plain data, and as HTML. Qt draws its charts and prints its PDF; `main.py` hands that in."""

import base64
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from pathlib import Path

from engine.base import suffixes
from engine.base.errors import UnwritableFile
from engine.base.files import refuse_unwritable, replacing
from engine.base.language import _, current_language
from engine.base.progress import Progress, unwatched
from engine.reports.charts import Chart, FlowChart
from engine.reports.figures import Figures

CHART_SIZE = (660, 270)
_TABLE_ROWS = 300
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


Picture = Chart | FlowChart
Block = Paragraph | Figures | Picture


@dataclass(frozen=True)
class Section:
    title: str
    blocks: list[Block]


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    sections: list[Section]


Printer = Callable[[Report, str, Progress], bytes]
"""Makes a report's file, in the format that the suffix names."""


def check_report_target(path: Path, inputs: Iterable[Path]) -> None:
    refuse_unwritable(path, inputs)
    if path.suffix.lower() not in suffixes.REPORTS:
        raise UnwritableFile(
            _("“{file}” was not saved. End a report's name with .pdf, .docx or .html.").format(file=path.name)
        )


def save_report(
    report: Report, path: Path, printer: Printer, inputs: Iterable[Path] = (), progress: Progress = unwatched
) -> None:
    inputs = list(inputs)
    check_report_target(path, inputs)
    data = printer(report, path.suffix.lower(), progress)
    with replacing(path, inputs) as draft:
        draft.write_bytes(data)


def report_html(report: Report, png: Callable[[Picture], bytes], web: bool) -> str:
    """One file that needs nothing else: the charts are inside it."""
    body = [f"<h1>{escape(report.title)}</h1>", f'<p class="note">{escape(report.subtitle)}</p>']
    for section in report.sections:
        body += [f"<h2>{escape(section.title)}</h2>", *(_block_html(block, png) for block in section.blocks)]
    head = f'<meta charset="utf-8"><title>{escape(report.title)}</title><style>{_STYLE}</style>'
    start = f'<!DOCTYPE html>\n<html lang="{current_language()}" class="{"web" if web else "paper"}">'
    return f"{start}<head>{head}</head><body>\n" + "\n".join(body) + "\n</body></html>\n"


def _block_html(block: Block, png: Callable[[Picture], bytes]) -> str:
    if isinstance(block, Paragraph):
        return ('<p class="note">' if block.minor else "<p>") + escape(block.text) + "</p>"
    if isinstance(block, Picture):
        source = "data:image/png;base64," + base64.b64encode(png(block)).decode()
        return f'<p><img src="{source}" width="{CHART_SIZE[0]}" alt="{escape(block.title)}"></p>'
    return _table_html(block)


def _table_html(figures: Figures) -> str:
    """A long one is cut into parts with the same column widths, since Qt goes through all of a table for each page."""
    headings, rows = figures.headings, figures.rows
    sides = [f'align="{"left" if n < figures.text_columns else "right"}"' for n in range(len(headings))]
    tops = sides
    if len(rows) > _TABLE_ROWS:
        lengths = [4 + min(max(map(len, cells)), 64) for cells in zip(headings, *rows, strict=True)]
        tops = [f'{side} width="{100 * length // sum(lengths)}%"' for side, length in zip(sides, lengths, strict=True)]

    def row(tag: str, looks: list[str], cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag} {k}>{escape(c)}</{tag}>" for k, c in zip(looks, cells, strict=True)) + "</tr>"

    head = f"<thead>{row('th', tops, headings)}</thead>" if any(headings) else ""
    parts = (rows[start : start + _TABLE_ROWS] for start in range(0, max(len(rows), 1), _TABLE_ROWS))
    return "".join(
        f'<table width="100%">{head}{"".join(row("td", sides, cells) for cells in part)}</table>' for part in parts
    )
