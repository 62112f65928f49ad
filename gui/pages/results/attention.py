"""Where in the questionnaire people gave up."""

from engine.reports.survey.detection import attention_chart
from gui.documents.survey import SurveyDocument
from gui.widgets.chart_view import ChartView


class AttentionTab(ChartView):
    def __init__(self, document: SurveyDocument) -> None:
        super().__init__(titled=False)
        self._document = document

    def applies(self) -> bool:
        return attention_chart(self._document.screening) is not None

    def refresh(self) -> None:
        if chart := attention_chart(self._document.screening):
            self.show_chart(chart)
