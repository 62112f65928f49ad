"""The models that the user can screen with."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.base import suffixes
from engine.base.language import _, percent
from engine.detector.library import Library
from engine.detector.model import MODEL_FILE, Method, Model
from engine.reports.detector.names import model_title
from engine.reports.model_card import card_lines, card_table
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import Tasks
from gui.widgets.controls import STRETCH, button, column, label, panel, row, show_lines
from gui.widgets.saver import Saver
from gui.widgets.table import TableColumn, TableView


class LibraryTab(QWidget):
    def __init__(self, tasks: Tasks, storage: Storage, saver: Saver, say: Callable[[str], None]) -> None:
        super().__init__()
        self._tasks, self._storage, self._saver, self._say = tasks, storage, saver, say
        self._library = Library(storage.models)
        self.models: dict[str, Model] = {}
        self.table, self.sources = TableView(_("Library")), TableView(_("Surveys that the model learnt from"))
        self.table.setSelectionMode(TableView.SelectionMode.SingleSelection)
        self._name, self.card, self._problems = label(look="heading"), label(), label(look="notice")
        self._problems.hide()
        self.default_button = button(_("Use by default"), lambda: self.make_default(self.models[self._key()]))
        self.rename_button, self.delete_button = button(_("Rename…"), self._rename), button(_("Delete"), self._delete)
        self.export_button, self.import_button = (
            button(_("Export…"), self._export),
            button(_("Import…"), self._choose_import),
        )
        buttons = row(
            self.default_button, self.rename_button, self.export_button, self.delete_button, STRETCH, self.import_button
        )
        card = panel(column(self._name, self.card, (self.sources, 1)), "card")
        self.setLayout(column(buttons, self._problems, (row((self.table, 1), (card, 1)), 1)))
        self.table.selected_changed.connect(self._show_card)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload(self._default())

    def _default(self) -> str:
        return self._storage.get("model", "default")

    def _key(self) -> str:
        return list(self.models)[self.table.current() or 0]

    def _reload(self, chosen: str) -> None:
        def done(loaded: tuple[dict[str, Model], list[str]]) -> None:
            self.models = loaded[0]
            show_lines(self._problems, loaded[1])
            keys, models = list(self.models), list(self.models.values())
            default = self._default() if self._default() in keys else keys[0]
            columns = [
                TableColumn(_("Model"), lambda index: model_title(keys[index], models[index].name), width=-1),
                TableColumn("", lambda index: "✓ " + _("in use") if keys[index] == default else ""),
                TableColumn(_("Trained"), lambda index: models[index].card.made),
                TableColumn(
                    _("Catches"),
                    lambda index: percent(models[index].card.recall, 0),
                    numeric=True,
                    help=_("Of those who fail a check, when it flags 5% of the others. Each on its own surveys."),
                ),
            ]
            self.table.fill(columns, len(keys))
            self.table.select(keys.index(chosen) if chosen in keys else 0)

        self._tasks.run("", lambda _progress: self._library.models(), done, "library")

    def _show_card(self) -> None:
        key = self._key()
        self._name.setText(model_title(key, self.models[key].name))
        self.card.setText("\n".join(card_lines(self.models[key])))
        self.sources.show_figures(card_table(self.models[key]))
        for each in (self.rename_button, self.delete_button):
            each.setEnabled(key not in list(Method))

    def add(self, model: Model) -> None:
        self._tasks.run(_("Saving…"), lambda _progress: self._library.add(model), self._added, None)

    def import_model(self, path: Path) -> None:
        name = _("Opening “{file}”…").format(file=path.name)
        self._tasks.run(name, lambda _progress: self._library.add(MODEL_FILE.load(path)), self._added, None)

    def _added(self, key: str) -> None:
        self._say(_("The model is in the library."))
        self._reload(key)

    def make_default(self, model: Model) -> None:
        key = self._library.key_of(model)
        self._storage.set("model", key)
        self._say(_("New surveys will be screened with “{name}”.").format(name=model_title(key, model.name)))
        self._reload(key)

    def _choose_import(self) -> None:
        for path in dialogs.choose_files(self, _("Import a model"), dialogs.kinds(_("Heed model"), suffixes.MODEL)):
            self.import_model(path)

    def _export(self) -> None:
        model = self.models[self._key()]
        name = "".join(letter if letter.isalnum() else "-" for letter in model.name[:60]) or "model"
        if path := dialogs.choose_target(self, _("Export"), Path(name + suffixes.MODEL), _("Heed model")):
            self._saver.save_file(path, lambda progress: MODEL_FILE.save(model, path, (), progress))

    def _rename(self) -> None:
        key = self._key()
        if name := dialogs.ask_text(self, _("Name"), self.models[key].name):
            self._tasks.run(
                _("Saving…"), lambda _progress: self._library.rename(key, name), lambda _none: self._reload(key), None
            )

    def _delete(self) -> None:
        key = self._key()
        question = _("Delete “{name}”? Studies that were scored with it keep their own copy.").format(
            name=self.models[key].name
        )
        if dialogs.ask(self, question, [_("Delete")]) == 0:
            self._library.delete(key)
            self._reload(self._default())
