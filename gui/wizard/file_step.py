"""The preview, and how the file is read."""

import codecs
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.base.language import _
from engine.tables.read_text import ENCODINGS
from engine.tables.table import Reading, Table
from gui.widgets.controls import STRETCH, Chooser, Number, column, label, named, row
from gui.widgets.table import TableColumn, TableView
from gui.wizard.step import Step

_PREVIEW_ROWS = 100
_ENCODINGS = [codecs.lookup(name).name for name in ENCODINGS]


class FileStep(Step):
    def __init__(
        self, table: Table, chosen: Reading, reread: Callable[[Reading], None], doubts: Callable[[], bool]
    ) -> None:
        """`chosen` is what the user has set so far; `table.reading` also has what Heed worked out."""
        super().__init__()
        self.title, self._table, self._doubts = _("File"), table, doubts

        def setting(name: str) -> Callable[[Any], None]:
            # Counts of rows that suited one sheet or separator say nothing of another.
            kept = replace(chosen, title_rows=None, header_rows=None) if name in ("sheet", "separator") else chosen
            return lambda value: reread(replace(kept, **{name: value}))

        used = table.reading.encoding and codecs.lookup(table.reading.encoding).name
        encodings = dict.fromkeys([used, *_ENCODINGS])
        separators = {",": _("Comma"), ";": _("Semicolon"), "\t": _("Tab"), "|": _("Vertical bar")}
        self.sheet = Chooser(_("Sheet"), [(name, name) for name in table.sheet_names], setting("sheet"))
        self.encoding = Chooser(
            _("Encoding"), [(name, name or _("As the file says")) for name in encodings], setting("encoding")
        )
        self.separator = Chooser(_("Separator"), separators.items(), setting("separator"))
        self.title_rows = Number(_("Title rows"), 0, 50, changed=setting("title_rows"))
        self.header_rows = Number(_("Header rows"), 0, 10, changed=setting("header_rows"))
        text, workbook = table.reading.separator is not None, bool(table.sheet_names)
        shown = {
            self.sheet: workbook,
            self.encoding: not workbook,
            self.separator: text,
            self.title_rows: text or workbook,
            self.header_rows: text or workbook,
        }
        self.preview = TableView(_("Preview"))
        columns = [
            TableColumn(name, cells.text, width=min(max(len(name), 9), 20), help=f"{name}\n{wording}")
            for name, wording, cells in zip(table.names, table.labels, table.columns, strict=True)
        ]
        self.preview.fill(
            [TableColumn(_("Row"), lambda record: str(table.lines[record]), numeric=True), *columns],
            min(len(table), _PREVIEW_ROWS),
        )
        self._hint, fields = label(look="muted"), [named(field) for field in shown]
        self.setLayout(column(self._hint, row(*fields, STRETCH), (self.preview, 1)))
        for field, applies in zip(fields, shown.values(), strict=True):
            field.setHidden(not applies)

    def refresh(self) -> None:
        reading = self._table.reading
        self.sheet.show_value(reading.sheet)
        self.encoding.setCurrentIndex(0)
        self.separator.show_value(reading.separator)
        self.title_rows.show_value(reading.title_rows or 0)
        self.header_rows.show_value(reading.header_rows or 0)
        doubtful = _(
            "Heed has filled in every step, but is unsure of those marked ⚠. Look at them, or press Finish to "
            "accept its guesses."
        )
        self._hint.setText(
            doubtful if self._doubts() else _("Heed has filled in every step. If this looks right, press Finish.")
        )
