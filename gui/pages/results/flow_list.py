"""The plan as a flow from the download to the cleaned data: a line per rule, with its count, action and setting."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from engine.base.language import _, whole
from engine.plan.plan import Action
from engine.reports.survey.flow import step_count
from engine.reports.survey.rules import action_name, rule_title, setting_text, sign_wordings
from engine.study.outcome import Outcome
from engine.study.review import Listing, View, listing_of
from gui.base.theme import colours
from gui.widgets.controls import tip
from gui.widgets.table import Index

_PADDING, _INDENT = 8, 14


class Line(NamedTuple):
    listing: Listing
    title: str
    number: str
    detail: str = ""
    """A rule's action and setting. The totals have none."""
    off: bool = False


def lines_of(outcome: Outcome) -> list[Line]:
    wordings, lines = sign_wordings(), [Line(View.EVERYONE, _("Downloaded"), whole(len(outcome.screening)))]
    waiting = {key for key in outcome.matches.met if _awaits_answer(outcome, key)}
    for step in outcome.flow:
        rule, action = outcome.plan.rule(step.key), action_name(step.action)
        if step.key in waiting:
            action = _("Off until you say yes")
        detail = f"{action}  ·  {setting_text(rule, wordings)}" if rule else action
        off = step.action == Action.OFF or step.key in waiting
        lines.append(Line(listing_of(step), rule_title(step.key), step_count(step), detail, off))
    lines.append(Line(View.KEPT, _("Cleaned data"), whole(outcome.verdicts.kept.sum())))
    return [*lines, Line(View.WORTH_A_LOOK, _("Kept, but worth a look"), whole(outcome.worth_a_look.sum()))]


def _awaits_answer(outcome: Outcome, key: str) -> bool:
    premises = [sign.premise for sign in outcome.doubted_signs(key) if sign.premise]
    return any(premise.records.all() and premise.key not in outcome.decisions.accepted for premise in premises)


class FlowList(QListWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("The plan"))
        self.lines: list[Line] = []
        self.setItemDelegate(_LineDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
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
            self.lines = lines
            if moved:
                self.clear()
                self.addItems([""] * len(lines))
                self.choose(listing if any(line.listing == listing for line in lines) else key)
            for number, line in enumerate(lines):
                self.item(number).setText(f"{line.title}, {line.number}, {line.detail}")  # For screen readers.
                self.item(number).setToolTip(tip(line.detail))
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
        height = option.fontMetrics.height()
        return QSize(0, 2 * height + 4 if self._flow.lines[index.row()].detail else height + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, shades, height = self._flow.lines[index.row()], colours(), option.fontMetrics.height()
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(shades.selected))
            painter.fillRect(
                QRect(option.rect.topLeft(), QSize(5 if self._flow.hasFocus() else 2, option.rect.height())),
                QColor(shades.accent),
            )
        elif not line.detail:
            painter.fillRect(option.rect, QColor(shades.rail))
        room = option.rect.adjusted(_PADDING + (_INDENT if line.detail else 0), 2, -_PADDING, -2)
        first = QRect(room.left(), room.top(), room.width(), height) if line.detail else room
        font = QFont(option.font)
        font.setBold(not line.detail)
        metrics, middle = QFontMetrics(font), Qt.AlignmentFlag.AlignVCenter
        painter.setFont(font)
        painter.setPen(QColor(shades.muted if line.off else shades.text))
        painter.drawText(first, middle | Qt.AlignmentFlag.AlignRight, line.number)
        width = first.width() - metrics.horizontalAdvance(line.number) - _PADDING
        painter.drawText(first, middle, metrics.elidedText(line.title, Qt.TextElideMode.ElideRight, width))
        font.setPointSizeF(0.88 * font.pointSizeF())
        painter.setFont(font)
        painter.setPen(QColor(shades.muted))
        detail = QFontMetrics(font).elidedText(line.detail, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room.adjusted(0, height, 0, 0), middle, detail)
        painter.restore()
