"""The plan as a flow from the download to the cleaned data: a line per rule, with its count, action and setting."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.base.language import _, whole
from engine.plan.plan import Action
from engine.reports.survey.flow import step_count
from engine.reports.survey.rules import action_name, rule_title, setting_text, sign_wordings, speaks_for_itself
from engine.study.outcome import Outcome
from engine.study.review import Listing, View, listing_of
from gui.base.theme import colours
from gui.widgets.table import Index

_PADDING, _INDENT = 8, 8


class Line(NamedTuple):
    listing: Listing
    title: str
    number: str
    action: str = ""
    """The totals have none."""
    setting: str = ""
    off: bool = False


def lines_of(outcome: Outcome) -> list[Line]:
    wordings, lines = sign_wordings(), [Line(View.EVERYONE, _("Downloaded"), whole(len(outcome.screening)))]
    waiting = {key for key, met in outcome.matches.met.items() if outcome.set_aside(key).all() and not met.any()}
    for step in outcome.flow:
        rule, action = outcome.plan.rule(step.key), action_name(step.action)
        setting = setting_text(rule, outcome.plan, wordings) if rule and not speaks_for_itself(rule) else ""
        if step.key in waiting:
            action, setting = action_name(Action.OFF), _("until you answer yes to its question")
        off = step.action == Action.OFF or step.key in waiting
        lines.append(Line(listing_of(step), rule_title(step.key), step_count(step), action, setting, off))
    lines.append(Line(View.KEPT, _("Cleaned data"), whole(outcome.verdicts.kept.sum())))
    return [*lines, Line(View.WORTH_A_LOOK, _("Kept, but worth a look"), whole(outcome.worth_a_look.sum()))]


class FlowList(QListWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The plan"))
        self.lines: list[Line] = []
        self.setItemDelegate(_LineDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.currentRowChanged.connect(self.chosen)

    @property
    def listing(self) -> Listing:
        return self.lines[self.currentRow()].listing if self.currentRow() >= 0 else View.EVERYONE

    @property
    def key(self) -> str:
        """That of the chosen line's rule, if it has one."""
        return "" if isinstance(self.listing, View) else self.listing[0]

    def show_outcome(self, outcome: Outcome) -> None:
        """The chosen rule stays chosen, wherever it moves and whatever its action becomes."""
        listing, key, lines = self.listing, self.key, lines_of(outcome)
        with QSignalBlocker(self):
            moved = [line.listing for line in lines] != [line.listing for line in self.lines]
            resized = [line.setting for line in lines] != [line.setting for line in self.lines]
            self.lines = lines
            if moved:
                self.clear()
                self.addItems([""] * len(lines))
                self.choose(listing if any(line.listing == listing for line in lines) else key)
            for number, line in enumerate(lines):
                self.item(number).setText(
                    f"{line.title}, {line.action}, {line.number}, {line.setting}"
                )  # For screen readers.
        if resized:
            self.doItemsLayout()
        self.viewport().update()

    def choose(self, wanted: Listing | str) -> None:
        """A line by its listing, or a rule's by its key."""
        listings = [line.listing for line in self.lines]
        found = (
            n for n, own in enumerate(listings) if own == wanted or (not isinstance(own, View) and own[0] == wanted)
        )
        self.setCurrentRow(next(found, 0))


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, flow: FlowList) -> None:
        super().__init__(flow)
        self._flow = flow

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        line, height = self._flow.lines[index.row()], option.fontMetrics.height()
        room = QRect(0, 0, self._flow.viewport().width() - 2 * _PADDING - _INDENT, 0)
        setting = QFontMetrics(_small(option.font)).boundingRect(room, Qt.TextFlag.TextWordWrap, line.setting)
        return QSize(0, height + (6 if line.action else 12) + (setting.height() if line.setting else 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, shades, whole_line = self._flow.lines[index.row()], colours(), option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(whole_line, QColor(shades.selected))
            mark = QSize(5 if self._flow.hasFocus() else 2, whole_line.height())
            painter.fillRect(QRect(whole_line.topLeft(), mark), QColor(shades.accent))
        elif not line.action:
            painter.fillRect(whole_line, QColor(shades.rail))
        room = whole_line.adjusted(_PADDING + (_INDENT if line.action else 0), 3, -_PADDING, -3)
        first = QRect(room.topLeft(), QSize(room.width(), option.fontMetrics.height())) if line.action else room
        font, small = QFont(option.font), _small(option.font)
        font.setBold(not line.action)
        metrics, middle, right = QFontMetrics(font), Qt.AlignmentFlag.AlignVCenter, Qt.AlignmentFlag.AlignRight
        before_number = first.adjusted(0, 0, -max(map(metrics.horizontalAdvance, (line.number, "−000"))) - _PADDING, 0)
        title_width = before_number.width() - QFontMetrics(small).horizontalAdvance(line.action) - _PADDING
        painter.setFont(font)
        painter.setPen(QColor(shades.muted if line.off else shades.text))
        painter.drawText(first, middle, metrics.elidedText(line.title, Qt.TextElideMode.ElideRight, title_width))
        painter.drawText(first, middle | right, line.number)
        painter.setFont(small)
        painter.setPen(QColor(shades.muted))
        painter.drawText(before_number, middle | right, line.action)
        painter.drawText(room.adjusted(0, first.height(), 0, 3), Qt.TextFlag.TextWordWrap, line.setting)
        painter.restore()


def _small(font: QFont) -> QFont:
    smaller = QFont(font)
    smaller.setPointSizeF(0.88 * font.pointSizeF())
    return smaller
