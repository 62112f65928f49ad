"""What the user can do with a timed test as a whole: open it, change how it is read, export it, and report on it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.base.language import _
from engine.base.progress import Progress, part
from engine.reports.timed.export import Takers, groups_output, items_output, persons_output, rapid_output
from engine.reports.timed.report import timed_report
from engine.reports.timed.tables import score_columns_note
from engine.tables.output import Output
from engine.timed.analysis import Analysis, analyse
from engine.timed.groups import groups_of
from engine.timed.responses import responses_of
from engine.timed.settings import Settings
from engine.timed.study_file import open_timed_study
from gui.base.tasks import Job, Tasks
from gui.documents.document import Document
from gui.documents.timed import TimedDocument
from gui.widgets.save_dialog import SaveDialog, likely_format, table_formats
from gui.widgets.saver import Saver
from gui.wizard.host import WizardHost
from gui.wizard.timed.draft import TimedDraft
from gui.wizard.timed.wizard import TimedWizard


def _fitting(draft: TimedDraft, settings: Settings, done: Callable[[Analysis], bool]) -> Job[Analysis]:
    table, layout = draft.table, draft.mapping

    def work(progress: Progress) -> Analysis:
        return analyse(responses_of(table, layout, part(progress, 0, 0.1)), settings, part(progress, 0.1, 1))

    return Job(_("Fitting the models…"), work, done)


class TimedCommands:
    read_study = staticmethod(open_timed_study)

    def __init__(
        self,
        tasks: Tasks,
        saver: Saver,
        wizards: WizardHost,
        adopt: Callable[[Document], bool],
        open_as_survey: Callable[[Path], None],
    ) -> None:
        self._tasks, self._saver, self._wizards, self._adopt = tasks, saver, wizards, adopt
        self._wizard = partial(TimedWizard, saver=saver, open_as_survey=open_as_survey)

    def document_of(self, opened: tuple[Analysis, Settings]) -> TimedDocument:
        return TimedDocument(self._tasks, *opened)

    def open_data(self, path: Path) -> None:
        def finish(draft: TimedDraft) -> Job[Analysis]:
            def done(analysis: Analysis) -> bool:
                test = TimedDocument(self._tasks, analysis, Settings())
                test.edits = int(draft.customised)
                return self._adopt(test)

            return _fitting(draft, Settings(), done)

        self._wizards.open(path, partial(TimedDraft.read, path), self._wizard, finish)

    def analyse_another(self, path: Path, settings: Settings, done: Callable[[Analysis], bool]) -> None:
        """A second test, to compare with the open one."""
        finish = partial(_fitting, settings=settings, done=done)
        self._wizards.open(path, partial(TimedDraft.read, path), self._wizard, finish)

    def remap(self, test: TimedDocument) -> None:
        responses = test.analysis.given

        def read(_reading: object, _progress: Progress) -> TimedDraft:
            return TimedDraft.of(responses.source, responses.layout, edited=True)

        def finish(draft: TimedDraft) -> Job[Analysis]:
            settings = test.settings

            def done(analysis: Analysis) -> bool:
                test.remapped(analysis, settings)
                return True

            return _fitting(draft, settings, done)

        self._wizards.open(test.data_path, read, self._wizard, finish)

    def export(self, test: TimedDocument) -> SaveDialog:
        analysis, settings, table = test.analysis, test.settings, test.analysis.responses.table
        contents: dict[str, tuple[str, Path]] = {
            Takers.EVERYONE: (_("Everyone, with effort and abilities"), test.beside_data("-scored")),
            Takers.KEPT: (_("Only those with enough effort"), test.beside_data("-cleaned")),
            Takers.REMOVED: (_("Only those with too little effort, or not scored"), test.beside_data("-removed")),
            "items": (_("The items: thresholds, parameters and fit"), test.beside_data("-items")),
            "rapid": (_("Which answers were rapid: 1 or 0 for each person and item"), test.beside_data("-rapid")),
        }
        outputs: dict[str, Callable[[], Output]] = {
            **{takers: partial(persons_output, analysis, settings, takers) for takers in Takers},
            "items": partial(items_output, analysis, settings),
            "rapid": partial(rapid_output, analysis),
        }
        if groups := groups_of(analysis, settings):
            contents["groups"] = (_("The groups: effort and ability"), test.beside_data("-groups"))
            outputs["groups"] = partial(groups_output, groups, settings)

        def save(content: str, _extras: set[str], path: Path) -> None:
            self._saver.export_table(path, lambda _progress: outputs[content](), [table.path])

        dialog = SaveDialog(self._saver.parent, _("Export"), contents, table_formats(), {}, save)
        dialog.format.show_value(likely_format(table.path, len(table) * len(table.columns)))
        dialog.tell_losses(table, set(Takers), [score_columns_note(analysis, settings)])
        dialog.open()
        return dialog

    def report(self, test: TimedDocument) -> SaveDialog:
        analysis, settings, validity = (
            test.analysis,
            test.settings,
            test.validity(test.analysis) if test.validity else None,
        )
        return self._saver.offer_report(
            test.beside_data("-report"),
            lambda _extras, _progress: timed_report(analysis, settings, validity),
            [test.data_path],
        )
