"""Training a model on the user's own surveys."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QTabWidget, QWidget

from engine.base.language import _
from engine.training.evaluation import Evaluation
from gui.base.storage import Storage
from gui.base.tasks import Tasks
from gui.pages.models.library import LibraryTab
from gui.pages.models.surveys import SurveysTab
from gui.pages.models.validation import ValidationTab
from gui.widgets.controls import called, column, label, tab
from gui.widgets.saver import Saver
from gui.wizard.host import WizardHost


class ModelsPage(QWidget):
    def __init__(
        self, tasks: Tasks, storage: Storage, saver: Saver, wizards: WizardHost, say: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.surveys = SurveysTab(tasks, storage, saver, wizards)
        self.validation = ValidationTab(saver)
        self.library = LibraryTab(tasks, storage, saver, say)
        self.tabs = called(_("Models"), QTabWidget())
        for inner, title in (
            (self.surveys, _("Your surveys")),
            (self.validation, _("How well it does")),
            (self.library, _("Library")),
        ):
            self.tabs.addTab(tab(column(inner)), title)
        self.tabs.setTabVisible(1, False)
        self.surveys.trained.connect(self._show_trained)
        self.validation.wanted.connect(self.library.make_default)
        self.setLayout(column(label(_("Train a model on your own surveys"), "title"), (self.tabs, 1)))

    def import_model(self, path: Path) -> None:
        self.tabs.setCurrentIndex(2)
        self.library.import_model(path)

    def _show_trained(self, evaluation: Evaluation) -> None:
        self._show_validation(evaluation)
        self.library.add(evaluation.best.model)

    def take_over(self, earlier: "ModelsPage") -> None:
        if earlier.validation.evaluation:
            self._show_validation(earlier.validation.evaluation)

    def _show_validation(self, evaluation: Evaluation) -> None:
        self.validation.show_evaluation(evaluation, self.surveys.paths())
        self.tabs.setTabVisible(1, True)
        self.tabs.setCurrentIndex(1)
