"""The collection of labelled surveys, and the Train button."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import HeedError
from engine.base.files import make_folder
from engine.base.language import _
from engine.base.progress import Progress
from engine.base.worker import in_worker_if
from engine.detector.model import Method
from engine.mapping.mapping import Mapping, Role
from engine.reports.detector.advice import too_few
from engine.reports.detector.names import learner_name
from engine.tables.table import Reading
from engine.training.evaluation import evaluate_files
from engine.training.fitting import Learner
from engine.training.labelled import COLLECTION_FILE, Entry, entry_of, saved_mapping, survey_name
from engine.training.train import Recipe
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import Job, Tasks
from gui.widgets.controls import (
    STRETCH,
    Chooser,
    Number,
    button,
    column,
    form,
    label,
    panel,
    row,
    show_lines,
    text_box,
    tick_box,
)
from gui.widgets.invitation import invitation
from gui.widgets.saver import Saver
from gui.widgets.table import TableColumn, TableView
from gui.wizard.host import WizardHost
from gui.wizard.survey.draft import SurveyDraft
from gui.wizard.survey.wizard import SurveyWizard
from resources import EXAMPLE_SURVEY


class SurveysTab(QWidget):
    trained = Signal(object)

    def __init__(self, tasks: Tasks, storage: Storage, saver: Saver, wizards: WizardHost) -> None:
        super().__init__()
        self._tasks, self._storage, self._saver, self._wizards = tasks, storage, saver, wizards
        self._problem = label(look="notice")
        self.entries: tuple[Entry, ...] = ()
        self._problem.hide()
        if storage.collection.exists():
            try:
                self.entries = COLLECTION_FILE.load(storage.collection)
            except HeedError as error:
                show_lines(self._problem, [str(error)])
        self.table = TableView(_("Your surveys"))
        self.add_button = button(_("Add surveys…"), self._choose_files, icon="plus")
        self.group_button = button(
            _("Group…"), self._group, help=_("Surveys that share people or items are held out together.")
        )
        self.edit_button = button(_("Change…"), lambda: self._edit(self.table.selected()[0]))
        self.remove_button = button(
            _("Take off the list"),
            lambda: self._keep(tuple(e for n, e in enumerate(self.entries) if n not in self.table.selected())),
        )
        self.name = text_box(_("Name"), text=_("My model"))
        self.method = Chooser(
            _("Method"),
            [(Method.DEFAULT, _("Heed's method")), (Method.PAPER, _("Ozaki (2024)"))],
            lambda _method: self._refresh(),
        )
        learners = [((learner,), learner_name(learner)) for learner in (Learner.FOREST, Learner.BOOSTING)]
        self.learners = Chooser(_("Kind of model"), [*learners, ((Learner.FOREST, Learner.BOOSTING), _("Both"))])
        self.seed = Number(_("Random seed"), 0, 1_000_000)
        self.per_device = tick_box(_("Separate PC and smartphone models"))
        self.adapt = tick_box(_("Start from the bundled model"))
        self.adapt.setChecked(True)
        self._few = label(
            _("One or two surveys are too few to start from nothing, so Heed offers to adapt its own model to them."),
            "muted",
        )
        self.train_button = button(_("Train"), self.train, "primary")
        self._form = form(self.name, self.method, self.learners, self.seed)
        settings = panel(column(self._form, self.per_device, self.adapt, self._few, STRETCH, self.train_button), "card")
        settings.setFixedWidth(330)
        hint = label(
            _(
                "Add or drop past surveys that had attention checks. Heed learns who failed them, and tests "
                "itself on each survey in turn."
            ),
            "muted",
        )
        buttons = row(self.add_button, self.group_button, self.edit_button, self.remove_button, STRETCH)
        self._collection = panel(column(hint, (row((column(buttons, self.table), 1), settings), 1)))
        self.first_button = button(_("Add surveys…"), self._choose_files, "primary", icon="plus")
        self.example_button = button(_("Try it on the example"), lambda: self.add_files([EXAMPLE_SURVEY]))
        self.invitation = invitation(
            "graduation-cap",
            _("Drop past surveys that had attention checks"),
            _(
                "Heed's own model needs no training. With your past surveys, Heed can learn who fails checks among "
                "your respondents, and tell you whether that does better."
            ),
            [self.first_button, self.example_button],
        )
        self.setLayout(column(self._problem, (self.invitation, 1), (self._collection, 1)))
        self.table.selected_changed.connect(self._show_selected)
        self.table.row_opened.connect(self._edit)
        self._refresh()

    def paths(self) -> list[Path]:
        return [Path(entry.path) for entry in self.entries]

    def _choose_files(self) -> None:
        self.add_files(dialogs.choose_files(self, _("Add surveys"), dialogs.data_files(), several=True))

    def add_files(self, paths: list[Path], mapping: Mapping | None = None) -> None:
        """Each goes through the wizard in turn. One that is already in the collection is replaced."""
        if not paths:
            return
        path = paths[0].resolve()
        old = next((entry for entry in self.entries if Path(entry.path) == path), None)
        name = old.name if old else survey_name(path, [entry.name for entry in self.entries])

        def read(reading: Reading | None, progress: Progress) -> SurveyDraft:
            return SurveyDraft.read(path, reading, progress, mapping or saved_mapping(path))

        def added(entry: Entry) -> bool:
            self._keep(
                tuple(entry if each is old else each for each in self.entries)
                if old in self.entries
                else (*self.entries, entry)
            )
            self.add_files(paths[1:])
            return True

        def finish(draft: SurveyDraft) -> Job[Entry]:
            table, chosen = draft.table, draft.mapping
            return Job(_("Counting…"), lambda _progress: entry_of(name, table, chosen), added)

        def build(draft: SurveyDraft) -> SurveyWizard:
            reminder = _(
                "Heed will learn from “{name}”. See that each check's right answers are right: "
                "you can change them, or tick several, under Columns."
            ).format(name=name)
            waiting = [_("Files still to come: {n}.").format(n=len(paths) - 1)] if len(paths) > 1 else []
            draft.notices = [reminder, *waiting, *draft.notices]
            wizard = SurveyWizard(draft, self._saver, training=True)
            wizard.tabs.setCurrentWidget(wizard.summary_step)
            return wizard

        self._wizards.open(path, read, build, finish)

    def _edit(self, index: int) -> None:
        self.add_files([Path(self.entries[index].path)], self.entries[index].mapping)

    def _group(self) -> None:
        selected = self.table.selected()
        if (
            group := dialogs.ask_text(self, _("A name for this group"), self.entries[selected[0]].mapping.group)
        ) is not None:
            self._keep(
                tuple(
                    replace(e, mapping=replace(e.mapping, group=group)) if n in selected else e
                    for n, e in enumerate(self.entries)
                )
            )

    def _keep(self, entries: tuple[Entry, ...]) -> None:
        self.entries = entries
        self._refresh()
        make_folder(self._storage.collection.parent)
        COLLECTION_FILE.save(entries, self._storage.collection)

    def _recipe(self) -> Recipe:
        adapt = self.adapt.isChecked() and not self.adapt.isHidden()
        return Recipe(
            self.method.value, per_device=self.per_device.isChecked(), seed=int(self.seed.value()), adapt=adapt
        )

    def _refresh(self) -> None:
        entries, paper = self.entries, self.method.value == Method.PAPER
        recipe = Recipe(self.method.value)

        def rule(mapping: Mapping) -> str:
            if mapping.column(Role.LABEL) is not None:
                return _("label column")
            return _("{n} of {checks} checks").format(n=mapping.fail_at_least, checks=len(mapping.columns(Role.CHECK)))

        def remark(index: int) -> str:
            entry = entries[index]
            text = (
                too_few(entry.failers, entry.people - entry.failers, recipe)
                if Path(entry.path).is_file()
                else _("the file is missing")
            )
            return f"⚠ {text}" if text else ""

        columns = [
            TableColumn(_("Survey"), lambda index: entries[index].name),
            TableColumn(_("Group"), lambda index: entries[index].mapping.group),
            TableColumn(_("People"), lambda index: f"{entries[index].people:,}", numeric=True),
            TableColumn(_("Failed"), lambda index: f"{entries[index].failers:,}", numeric=True),
            TableColumn(
                _("Counts as failing"),
                lambda index: rule(entries[index].mapping),
                help=_("How many failed checks make a person inattentive"),
            ),
            TableColumn("", remark, width=-1, alert=lambda _index: True),
        ]
        self.table.fill(columns, len(entries))
        self.invitation.setHidden(bool(entries))
        self._collection.setHidden(not entries)
        self._form.setRowVisible(self.learners, paper)
        for each in (self.adapt, self._few):
            each.setVisible(0 < len(entries) <= 2 and not paper)
        self._show_selected()

    def _show_selected(self) -> None:
        for each in (self.group_button, self.edit_button, self.remove_button):
            each.setEnabled(bool(self.table.selected()))
        self.train_button.setEnabled(bool(self.entries) and not self._tasks.busy("train"))

    def train(self) -> None:
        sources: list[tuple[str, Path, Mapping | None]] = [
            (entry.name, Path(entry.path), entry.mapping) for entry in self.entries
        ]
        name, recipe, learners = self.name.text().strip() or _("My model"), self._recipe(), self.learners.value

        work = partial(in_worker_if, True, evaluate_files, name, sources, recipe, learners)
        self._tasks.run(_("Training…"), work, self.trained.emit, "train", always=self._show_selected)
        self._show_selected()
