"""Screening several files with one mapping."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from engine.base.language import _
from engine.base.progress import Progress
from engine.detector.library import Library
from engine.detector.model import Level
from engine.mapping.mapping import MAPPING_FILE, Mapping
from engine.plan.defaults import DEFAULT_PLAN, DETECTOR_PLAN, with_cut
from engine.plan.plan import PLAN_FILE, Plan
from engine.reports.detector.names import level_name, model_titles
from engine.reports.figures import Figures
from engine.reports.survey.batch import SUMMARY_NAME, FileResult, batch_summary, run_batch, survey_files
from engine.reports.survey.export import ExportOptions, Selection
from engine.study.decisions import Decisions
from gui.base import dialogs
from gui.base.storage import Storage
from gui.base.tasks import Tasks
from gui.documents.survey import SurveyDocument
from gui.widgets.controls import STRETCH, Chooser, button, column, form, label, row
from gui.widgets.save_dialog import table_formats
from gui.widgets.table import TableView
from gui.widgets.task_bar import TaskBar


class BatchDialog(QDialog):
    def __init__(
        self, parent: QWidget, tasks: Tasks, storage: Storage, survey: SurveyDocument | None, paths: list[Path]
    ) -> None:
        files = survey_files(paths) if paths else []
        super().__init__(parent)
        self.setWindowTitle(_("Screen several files"))
        self._tasks, self._files = tasks, files
        self._library = Library(storage.models)
        self.table, self.message = TableView(_("Files")), label()
        self._mappings: list[tuple[Mapping | str | None, str]] = [(None, _("Guess for each file"))]
        if survey:
            self._mappings.append((survey.screening.mapping, _("As for “{file}”").format(file=survey.data_path.name)))
        self._mappings.append(("choose", _("A saved mapping…")))
        self.mapping = Chooser(_("Mapping"), self._mappings, self._choose_mapping)
        self._plans: list[tuple[Plan | str, str]] = [
            (DEFAULT_PLAN, _("The default plan")),
            (DETECTOR_PLAN, _("The detector alone")),
        ]
        if survey:
            self._plans.append((survey.decisions.plan, _("As for “{file}”").format(file=survey.data_path.name)))
        self._plans.append(("choose", _("A saved plan…")))
        self.plan = Chooser(_("Plan"), self._plans, self._choose_plan)
        self.model = Chooser(_("Model"))
        self.model.offer(model_titles(self._library).items(), storage.get("model", "default"))
        self.level = Chooser(
            _("Level"), [(None, _("As in the plan")), *((level, level_name(level)) for level in Level)]
        )
        self.rows = Chooser(
            _("Rows"), [(Selection.EVERYONE, _("Everyone, with verdicts")), (Selection.KEPT, _("Only those kept"))]
        )
        self.format = Chooser(_("Format"), table_formats().items())
        self.run_button = button(_("Choose a folder and start…"), self._run, "primary", icon="play")
        adding = row(
            button(_("Add files…"), self._add_files, icon="file-plus"),
            button(_("Add a folder…"), self._add_folder, icon="folder-plus"),
            button(_("Take off the list"), self._remove),
            STRETCH,
        )
        buttons = row(TaskBar(tasks), STRETCH, button(_("Close"), self.close), self.run_button)
        self.setLayout(
            layout := column(
                adding,
                (self.table, 1),
                row(form(self.mapping, self.plan, self.model), form(self.level, self.rows, self.format)),
                self.message,
                buttons,
            )
        )
        layout.setContentsMargins(16, 16, 16, 16)
        self.resize(860, 540)
        self.finished.connect(lambda: tasks.cancel("batch"))
        self._list([])

    def _list(self, added: list[Path]) -> None:
        self._files = list(dict.fromkeys([*self._files, *added]))
        self.table.show_figures(
            Figures([_("File"), _("Folder")], [[path.name, str(path.parent)] for path in self._files], 2)
        )
        self.run_button.setEnabled(bool(self._files) and not self._tasks.busy("batch"))

    def _add_files(self) -> None:
        self._list(dialogs.choose_files(self, _("Add files"), dialogs.data_files(), several=True))

    def _add_folder(self) -> None:
        if folder := dialogs.choose_folder(self, _("Add a folder")):
            self._list(survey_files([folder]))

    def _remove(self) -> None:
        self._files = [path for index, path in enumerate(self._files) if index not in self.table.selected()]
        self._list([])

    def _choose_mapping(self, value: Mapping | str | None) -> None:
        if value == "choose":
            self.mapping.show_value(None)
            for path in dialogs.choose_files(self, _("Use a saved mapping"), dialogs.kinds(_("Heed mapping"), ".json")):
                self._mappings.insert(-1, (loaded := MAPPING_FILE.load(path), path.name))
                self.mapping.offer(self._mappings, loaded)

    def _choose_plan(self, plan: Plan | str) -> None:
        if plan == "choose":
            self.plan.show_value(DEFAULT_PLAN)
            for path in dialogs.choose_files(self, _("Use a saved plan"), dialogs.kinds(_("Heed plan"), ".json")):
                self._plans.insert(-1, (loaded := PLAN_FILE.load(path), path.name))
                self.plan.offer(self._plans, loaded)

    def _run(self) -> None:
        if (folder := dialogs.choose_folder(self, _("Save the screened files in"))) is None:
            return
        if (folder / SUMMARY_NAME).exists():
            question = _(
                "This folder holds an earlier batch. Its summary, and any screened files of the same names, will "
                "be replaced."
            )
            if dialogs.ask(self, question, [_("Replace them")]) is None:
                return
        files, library, key, mapping = self._files, self._library, self.model.value, self.mapping.value
        plan = with_cut(self.plan.value, self.level.value) if self.level.value else self.plan.value
        decisions, options, suffix = Decisions(plan), ExportOptions(self.rows.value), self.format.value

        def work(progress: Progress) -> list[FileResult]:
            return run_batch(files, folder, mapping, library.load(key), decisions, options, suffix, progress)

        def done(results: list[FileResult]) -> None:
            self.table.show_figures(batch_summary(results))
            text = _("{done} of {files} files screened. The summary is in {summary}.")
            self.message.setText(
                text.format(
                    done=sum(result.saved is not None for result in results),
                    files=len(results),
                    summary=folder / SUMMARY_NAME,
                )
            )

        self.run_button.setEnabled(False)
        self._tasks.run(_("Screening the files…"), work, done, "batch", always=lambda: self.run_button.setEnabled(True))
