"""The list of places at the side of the window."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget

from engine.base.language import _
from gui.base.icons import icon
from gui.shell.navigator import Navigator
from gui.shell.places import Place

_MARGINS = 18


class Rail(QListWidget):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        self.setProperty("look", "rail")
        self.setIconSize(QSize(18, 18))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems([place.title for place in Place])
        self.currentRowChanged.connect(lambda number: navigator.go(list(Place)[number]))

    def refresh(self) -> None:
        self.setAccessibleName(_("Places"))
        usable = Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled
        with QSignalBlocker(self):
            for number, place in enumerate(Place):
                item, available = self.item(number), self._navigator.available(place)
                item.setText(place.title)
                item.setIcon(icon(place.icon))
                item.setFlags(usable if available else Qt.ItemFlag.NoItemFlags)
                item.setHidden(place == Place.IMPORT and not available)
            self.setCurrentRow(list(Place).index(self._navigator.place))
        self.ensurePolished()  # The style sheet sets its font and padding.
        self.setFixedWidth(self.sizeHintForColumn(0) + _MARGINS)
