"""The one table: cells are asked for only when shown, so a million rows cost no more than ten."""

import csv
import io
import math
from collections.abc import Callable, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from engine.base.arrays import Ints
from engine.reports.figures import Figures
from engine.tables.write_text import inert
from gui.base.theme import colours
from gui.widgets.controls import tip

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_FITTED_ROWS = 25
_FITTED_LETTERS = 44
_PADDING = 22
_LEAST_NAME_LETTERS = 18
_Role = Qt.ItemDataRole


class TableColumn(NamedTuple):
    """Its functions take a row's own number, however the rows are filtered and sorted."""

    title: str
    text: Callable[[int], str]
    sort_key: Callable[[], np.ndarray] | None = None
    numeric: bool = False
    width: int = 0
    """In characters; 0 fits the first rows, and -1 takes the room that is left."""
    help: str = ""
    alert: Callable[[int], bool] | None = None
    fits: Sequence[str] = ()
    """Its longest texts, which the first rows may not have."""
    least: int = 0
    """The characters to which it may shrink, so that the other columns stay in view. The last column shrinks last."""


class _Model(QAbstractTableModel):
    def __init__(self, two_line_headings: bool) -> None:
        super().__init__()
        self.two_line_headings = two_line_headings
        self.columns: list[TableColumn] = []
        self.rows: Ints = np.arange(0)
        self.sorted_by: tuple[int, bool] | None = None
        """A column, and whether it descends."""

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in (0, 3, 7, 9):  # Display, tooltip, alignment, colour. Qt asks for many more, for every cell.
            return None
        column, row = self.columns[index.column()], int(self.rows[index.row()])
        if role == _Role.DisplayRole:
            return " ".join(column.text(row)[:400].split())
        if role == _Role.ToolTipRole:
            return tip(text[:1000]) if len(text := column.text(row)) > (column.least or 20) else None
        if role == _Role.TextAlignmentRole:
            return _alignment(column)
        return QColor(colours().alert) if column.alert and column.alert(row) else None

    def heading(self, column: TableColumn) -> str:
        line = " ".join(column.title.split())
        return line.replace(" ", "\n", 1) if self.two_line_headings else line

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section]
        if role == _Role.DisplayRole:
            # Qt's own arrow is drawn over a heading that stands on the right.
            arrow = {(section, True): " ▾", (section, False): " ▴", None: ""}.get(self.sorted_by, "")
            return self.heading(column) + arrow
        if role == _Role.ToolTipRole:
            return tip(column.help or column.title)
        return _alignment(column) if role == _Role.TextAlignmentRole else None


class _Header(QHeaderView):
    def __init__(self, table: QTableView, lines: int) -> None:
        super().__init__(Qt.Orientation.Horizontal, table, sectionsClickable=True)
        self._lines = lines
        self.dragged = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.dragged |= event.buttons() != Qt.MouseButton.NoButton
        super().mouseMoveEvent(event)

    def sizeHint(self) -> QSize:
        """Qt's would measure 200 headings, every time that the table is put in a layout."""
        return QSize(0, self._lines * self.fontMetrics().lineSpacing() + 11)


def _alignment(column: TableColumn) -> Qt.AlignmentFlag:
    return Qt.AlignmentFlag.AlignVCenter | (
        Qt.AlignmentFlag.AlignRight if column.numeric else Qt.AlignmentFlag.AlignLeft
    )


class BothEnds(QStyledItemDelegate):
    """Cuts a long text in the middle, since ids and names often differ only at the end."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideMiddle


class TableView(QTableView):
    selected_changed = Signal()
    row_opened = Signal(int)

    def __init__(self, name: str, two_line_headings: bool = False) -> None:
        """With `two_line_headings`, each breaks after its first word, so that more columns fit."""
        super().__init__()
        self.setAccessibleName(name)
        self._model = _Model(two_line_headings)
        self._seen: list[str] | None = None
        self._header = _Header(self, 2 if two_line_headings else 1)
        self._height = math.inf
        self._widths: list[int] = []
        """What each column would take, given the room."""
        self.setHorizontalHeader(self._header)
        self.setModel(self._model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.selectionModel().selectionChanged.connect(self.selected_changed)
        self.doubleClicked.connect(lambda index: self.row_opened.emit(int(self.rows[index.row()])))

    @property
    def rows(self) -> Ints:
        return self._model.rows

    @property
    def columns(self) -> list[TableColumn]:
        return self._model.columns

    def fill(self, columns: list[TableColumn], rows: Ints | int) -> None:
        self._model.beginResetModel()
        self._model.columns, self._model.rows = columns, np.arange(rows) if isinstance(rows, int) else rows
        self._model.sorted_by = self._seen = None
        self._model.endResetModel()
        self._header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self._header.dragged, self._widths = False, [self._width(column) for column in columns]
        for position, column in enumerate(columns):
            if column.width < 0:
                self._header.setSectionResizeMode(position, QHeaderView.ResizeMode.Stretch)
            else:
                self._header.resizeSection(position, self._widths[position])
        self._share_room()

    def widen(self, position: int, texts: Sequence[str]) -> None:
        """Makes room in a column for texts that it did not have at first."""
        if (width := self._width(self.columns[position]._replace(fits=texts))) > self._widths[position]:
            self._widths[position] = width
            self._header.resizeSection(position, width)
            self._share_room()

    def _width(self, column: TableColumn) -> int:
        metrics = self.fontMetrics()
        if column.width:
            heading = metrics.horizontalAdvance(column.title[:_FITTED_LETTERS])
            letter = metrics.horizontalAdvance(ascii_lowercase) // 26  # A Japanese font's own average is a kanji's.
            return max(column.width * letter, heading) + _PADDING
        title = self._model.heading(column)[:_FITTED_LETTERS] + (" ▾" if column.sort_key else "")
        texts = [*column.fits, *(column.text(row)[:_FITTED_LETTERS] for row in self.rows[:_FITTED_ROWS].tolist())]
        return max(map(metrics.horizontalAdvance, (*title.splitlines(), *texts, ""))) + _PADDING

    def _share_room(self) -> None:
        """Widths that the user has dragged are left alone."""
        if self._header.dragged:
            return
        spare = {
            position: max(self._widths[position] - self._width(column._replace(width=column.least)), 0)
            for position, column in enumerate(self.columns)
            if column.least
        }
        lacking, last = max(sum(self._widths) - self.viewport().width(), 0), len(self.columns) - 1
        for group in ([p for p in spare if p != last], [p for p in spare if p == last]):
            offered = sum(spare[position] for position in group)
            taken = min(lacking, offered)
            for position in group:
                given = math.ceil(taken * spare[position] / max(offered, 1))
                self._header.resizeSection(position, self._widths[position] - given)
            lacking -= taken

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The chosen row stays in view as the table shrinks, which it does while its page is first laid out."""
        place = self.currentIndex().row()
        was_in_view = place > 0 and 0 <= self.rowViewportPosition(place) < self._height
        super().resizeEvent(event)
        self._height = self.viewport().height()
        self._share_room()
        if was_in_view:
            self.scrollTo(self._model.index(place, max(self.columnAt(0), 0)))

    def show_figures(self, figures: Figures) -> None:
        def cell(position: int) -> Callable[[int], str]:
            return lambda row: figures.rows[row][position]

        columns = [
            TableColumn(title, cell(p), least=_LEAST_NAME_LETTERS)
            if p < figures.text_columns
            else TableColumn(title, cell(p), numeric=True)
            for p, title in enumerate(figures.headings)
        ]
        if [column.title for column in self.columns] == figures.headings and len(figures.rows) == len(
            self.rows
        ) > _FITTED_ROWS:
            self._model.columns = columns  # A long table keeps its place while a slider moves.
            self.viewport().update()
        else:
            self.fill(columns, len(figures.rows))

    def show_rows(self, rows: Ints) -> None:
        """These rows, in this order unless the user has sorted by a column."""
        if (sorted_by := self._model.sorted_by) and (key := self.columns[sorted_by[0]].sort_key):
            keys = key()[rows]
            order = np.argsort(keys, kind="stable")
            known = np.count_nonzero(keys == keys)  # Blanks go last either way.
            rows = rows[np.concatenate([order[:known][::-1], order[known:]]) if sorted_by[1] else order]
        seen, self._seen = self._seen, None
        if np.array_equal(rows, self.rows):
            # Painting is most of a slider step, and reading the cells in view is much cheaper.
            first = max(self.rowAt(0), 0)
            in_view = rows[first : first + 2 + self.viewport().height() // self.verticalHeader().defaultSectionSize()]
            self._seen = [column.text(row) for row in in_view.tolist() for column in self.columns]
            if self._seen != seen:
                self.viewport().update()
            return
        current, place = self.current(), self.currentIndex().row()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        if current is not None and not self.select(current) and len(rows):
            self.selectRow(min(place, len(rows) - 1))
        self.selected_changed.emit()

    def sort_by(self, position: int) -> None:
        if self.columns[position].sort_key:
            usual = (position, self.columns[position].numeric)
            self._model.sorted_by = (position, not usual[1]) if self._model.sorted_by == usual else usual
            self.show_rows(self.rows)
        self.horizontalHeader().viewport().update()

    def current(self) -> int | None:
        return int(self.rows[self.currentIndex().row()]) if self.currentIndex().isValid() else None

    def selected(self) -> list[int]:
        chosen = self.selectionModel().selection()
        spans = [self.rows[chosen.at(n).top() : chosen.at(n).bottom() + 1] for n in range(chosen.count())]
        return list(dict.fromkeys(np.concatenate(spans).tolist())) if spans else []

    def select(self, row: int) -> bool:
        if len(places := np.flatnonzero(self.rows == row)):
            self.selectRow(int(places[0]))
        return bool(len(places))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            text = io.StringIO()
            rows = [
                [c.title for c in self.columns],
                *([c.text(row) for c in self.columns] for row in self.selected()[:20_000]),
            ]
            csv.writer(text, "excel-tab").writerows([inert(cell) for cell in cells] for cells in rows)
            QApplication.clipboard().setText(text.getvalue())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and (current := self.current()) is not None:
            self.row_opened.emit(current)
        elif event.key() == Qt.Key.Key_S and self.currentIndex().isValid():
            self.sort_by(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's would ask for the text of every row."""
