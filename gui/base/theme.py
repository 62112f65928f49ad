"""Colours and type. The chart colours are Okabe and Ito's, which people with any colour blindness can tell apart."""

from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    rail: str
    line: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selected: str
    notice: str
    plain: str
    alert: str
    faded: str
    second: str = "#009e73"
    third: str = "#cc79a7"


LIGHT = Colours(
    "#f6f7f9",
    "#ffffff",
    "#e9edf3",
    "#cfd6e0",
    "#1c2430",
    "#556070",
    "#1f5fa8",
    "#ffffff",
    "#d7e7fa",
    "#fff4d6",
    "#0072b2",
    "#c24e00",
    "#8a93a0",
)
DARK = Colours(
    "#1d2127",
    "#262b33",
    "#16191e",
    "#3f4753",
    "#e8ebf0",
    "#a6b0be",
    "#6cb2f5",
    "#10151c",
    "#2f4a69",
    "#453a1c",
    "#56b4e9",
    "#f0a030",
    "#6d7785",
)

_STYLE = """
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QInputDialog QLineEdit {{ min-width: 360px; }}
QLabel[look="title"] {{ font-size: {title}pt; font-weight: 600; }}
QLabel[look="heading"] {{ font-size: {heading}pt; font-weight: 600; }}
QLabel[look="strong"] {{ font-weight: 600; }}
QFrame[look="question"] {{ background: {selected}; border-radius: 6px; }}
QFrame[look="question"] QPushButton {{ padding: 3px 14px; }}
QFrame[look="question"] QPushButton:focus {{ padding: 2px 13px; }}
QSplitter::handle {{ background: transparent; }}
QSplitter::handle:hover {{ background: {selected}; }}
QLabel[look="muted"] {{ color: {muted}; }}
QLabel[look="notice"] {{ background: {notice}; border-radius: 6px; padding: 6px 10px; }}
QFrame[look="card"] {{ background: {surface}; border: 1px solid {line}; border-radius: 8px; }}
QFrame[look="drop"] {{ background: {surface}; border: 2px dashed {accent}; border-radius: 14px; }}
QPushButton {{ background: {surface}; border: 1px solid {line}; border-radius: 6px; padding: 5px 12px; }}
QPushButton:hover, QPushButton:checked {{ background: {selected}; }}
QPushButton:checked {{ border-color: {accent}; }}
QPushButton[look="primary"] {{ background: {accent}; color: {on_accent}; border-color: {accent};
    font-weight: 600; }}
QPushButton:focus {{ border: 2px solid {text}; padding: 4px 11px; }}
QPushButton[look="menu"] {{ padding-right: 22px; }}
QPushButton::menu-indicator {{ subcontrol-position: right center; right: 6px; }}
QPushButton:disabled {{ background: {window}; color: {faded}; border-color: {line}; }}
QCheckBox::indicator:unchecked, QListWidget::indicator:unchecked, QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; border-radius: 2px; background: {surface}; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QLineEdit, QComboBox, QAbstractSpinBox {{ min-height: 24px; }}
QListWidget[look="rail"] {{ background: {rail}; border: none; padding: 10px 8px; outline: none;
    font-size: {rail_size}pt; }}
QListWidget[look="rail"]::item {{ padding: 8px 10px; border-radius: 6px; margin-bottom: 2px; }}
QListWidget[look="rail"]::item:selected {{ background: {accent}; color: {on_accent}; }}
QListWidget[look="rail"]::item:focus {{ border: 2px solid {text}; padding: 6px 8px; }}
QTableView {{ border: 1px solid {line}; }}
QTableView::item {{ padding: 0 5px; border: none; }}
QTableView::item:selected {{ background: {selected}; color: {text}; }}
QTableView::item:focus {{ border-bottom: 2px solid {accent}; }}
QHeaderView::section {{ background: {window}; color: {muted}; border: none; border-bottom: 1px solid {line};
    padding: 5px 8px; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {line}; }}
QTabBar::tab {{ padding: 5px 14px; border-bottom: 3px solid transparent; color: {muted}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QTabBar::tab:focus {{ background: {selected}; }}
"""

_current = [LIGHT]


class _Notifier(QObject):
    changed = Signal()


@cache
def notifier() -> _Notifier:
    return _Notifier()


def colours() -> Colours:
    return _current[0]


def follow_system(app: QApplication) -> None:
    app.setStyle("Fusion")
    hints = QGuiApplication.styleHints()
    hints.colorSchemeChanged.connect(lambda scheme: apply(app, DARK if scheme == Qt.ColorScheme.Dark else LIGHT))
    apply(app, DARK if hints.colorScheme() == Qt.ColorScheme.Dark else LIGHT)


def apply(app: QApplication, chosen: Colours) -> None:
    _current[0] = chosen
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText)
    fills = {
        role.Base: chosen.surface,
        role.AlternateBase: chosen.window,
        role.ToolTipBase: chosen.surface,
        role.Highlight: chosen.selected,
    }
    marks = {role.Link: chosen.accent, role.Accent: chosen.accent, role.PlaceholderText: chosen.muted}
    for each, colour in (dict.fromkeys(texts, chosen.text) | fills | marks).items():
        palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faded))
    app.setPalette(palette)
    size = app.font().pointSizeF()
    app.setStyleSheet(_STYLE.format(**vars(chosen), title=1.7 * size, heading=1.2 * size, rail_size=1.1 * size))
    notifier().changed.emit()
