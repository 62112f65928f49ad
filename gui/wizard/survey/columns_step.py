"""What each column is used for."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, Signal

from engine.base.language import _, whole
from engine.mapping.mapping import Role
from gui.widgets.controls import button, column, label, row, text_box
from gui.widgets.table import TableColumn, TableView
from gui.wizard.step import Step
from gui.wizard.survey.answer_bars import BarsDelegate
from gui.wizard.survey.column_editor import ColumnEditor
from gui.wizard.survey.column_lines import ColumnLines
from gui.wizard.survey.draft import SurveyDraft


class ColumnsStep(Step):
    scale_wanted = Signal(int)
    """With the number of a grid."""

    def __init__(self, draft: SurveyDraft) -> None:
        super().__init__()
        self.title, self._draft = _("Columns"), draft
        self._lines = ColumnLines(draft.mapping, draft.sample)
        self._opened: set[int] = set()

    def build(self) -> None:
        self.search = text_box(_("Search"))
        self.search.setPlaceholderText(_("Search names, wording and uses"))
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda _text: self._show_lines())
        self.doubt_button = button("", self._next_doubt)
        self.table = TableView(_("Columns"))
        # Questions begin alike and differ at the end.
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.editor = ColumnEditor(self._draft, self.edit)
        self.editor.scale_wanted.connect(self.scale_wanted)
        self.table.selected_changed.connect(self._show_selected)
        self.table.row_opened.connect(self._toggle)
        self.table.clicked.connect(self._clicked)
        hint = label(_("Enter opens a grid. Columns that are not used are still exported."), "muted")
        top = row((self.search, 2), (hint, 3), self.doubt_button)
        self.setLayout(column(top, (row((self.table, 1), self.editor), 1)))
        self._fill()

    def doubtful(self) -> bool:
        """A grid's doubt marks the step that has its answers."""
        mapping = self._draft.mapping
        return any(f.doubt and not (f.role == Role.CHECK and mapping.checks_confirmed) for f in mapping.fields)

    def refresh(self) -> None:
        """The chosen columns stay in view, whichever line they are on after an edit."""
        chosen, was_grid = self._lines.positions(lines := self.table.selected()), any(map(self._lines.is_grid, lines))
        self._lines = ColumnLines(self._draft.mapping, self._draft.sample)
        doubted = self._lines.doubted()
        self.doubt_button.setText(_("⚠ Next doubt ({n})").format(n=whole(len(doubted))))
        self.doubt_button.setVisible(bool(doubted))
        if not chosen:
            first_item = self._draft.mapping.column(Role.ITEM) or 0
            self._show_lines(doubted[0] if doubted else self._lines.grid_line(first_item) or first_item)
        elif (grid_line := self._lines.grid_line(chosen[0])) and (was_grid or grid_line not in self._opened):
            self._show_lines(grid_line)
        else:
            self._show_lines(None if len(chosen) > 1 and not was_grid else chosen[0])

    def _fill(self) -> None:
        worded = any(self._draft.table.labels)
        name = TableColumn(_("Column"), self._name, width=21 if worded else -1)
        wording = TableColumn(_("Wording"), lambda line: self._lines.own(line, self._lines.wording(line)), width=-1)
        columns = [
            *([name, wording] if worded else [name]),
            TableColumn(
                _("Used as"),
                lambda line: self._lines.use(line),
                width=17,
                alert=lambda line: bool(self._lines.doubt(line)),
            ),
            TableColumn(_("Chart"), lambda _line: "", width=9, help=_("How many gave each answer, in order.")),
            TableColumn(_("Answers"), lambda line: self._lines.answers(line), width=31),
        ]
        self.table.fill(columns, 0)
        bars = BarsDelegate(self.table, lambda place: self._lines.bars(int(self.table.rows[place])))
        self.table.setItemDelegateForColumn(len(columns) - 2, bars)

    def _name(self, line: int) -> str:
        if self._lines.is_grid(line):
            return f"{'▾' if line in self._opened else '▸'} {self._lines.name(line)}"
        if self._lines.grid_line(line) is None or self.search.text().strip():
            return self._lines.name(line)
        return f"└ {self._lines.own(line, self._lines.name(line))}"

    def _show_lines(self, chosen: int | None = None) -> None:
        shown = np.array(self._lines.shown(self._opened, self.search.text()), int)
        if not np.array_equal(shown, self.table.rows):
            scrolled = self.table.verticalScrollBar().value()
            self.table.clearSelection()
            self.table.show_rows(shown)
            self.table.verticalScrollBar().setValue(scrolled)
        if chosen is not None and self.table.selected() != [chosen]:
            self.table.select(chosen)
        self.table.viewport().update()
        self._show_selected()

    def _show_selected(self) -> None:
        self.editor.show_lines(self._lines, self.table.selected())

    def _clicked(self, index: QModelIndex) -> None:
        """On the arrow before a grid's name."""
        if (
            index.column() == 0
            and self.table.viewport().mapFromGlobal(self.cursor().pos()).x() < self.fontMetrics().height() * 1.5
        ):
            self._toggle(int(self.table.rows[index.row()]))

    def _toggle(self, line: int) -> None:
        if self._lines.is_grid(line):
            self._opened ^= {line}
            self._show_lines(line)

    def _next_doubt(self) -> None:
        self.search.clear()
        doubted, here = self._lines.doubted(), self._lines.positions(self.table.selected())[:1]
        later = [line for line in doubted if self._lines.positions([line])[:1] > here]
        self._show_lines((later or doubted)[0])
