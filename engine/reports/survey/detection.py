"""The detector's part of an outcome, as charts and a table."""

from collections import Counter

import numpy as np

from engine.base.language import _, percent, shortened, whole
from engine.base.progress import Progress, unwatched
from engine.base.threads import slices
from engine.plan.defaults import INATTENTIVE
from engine.reports.charts import PERCENT_TICKS, Chart, Mark, Series, Shape, Tone
from engine.reports.detector.reasons import reasons
from engine.reports.figures import Figures
from engine.study.outcome import Outcome
from engine.study.screening import Screening

_CHUNK_PEOPLE = 20_000
_BINS = 50


def histogram(outcome: Outcome) -> Chart:
    scored = ~np.isnan(outcome.screening.probability)
    bins = np.minimum((outcome.screening.probability[scored] * _BINS).astype(int), _BINS - 1)
    counts = np.bincount(bins + _BINS * outcome.flagged[scored], minlength=2 * _BINS).reshape(2, _BINS)
    # Most people lie in the lowest few bars. Square roots keep the few who matter visible beside them.
    below, total = np.sqrt(counts[0]), np.sqrt(counts.sum(0))
    centres, width = (np.arange(_BINS) + 0.5) / _BINS, 0.9 / _BINS
    ticks = [0]
    for count in (step * 10**power for power in range(7) for step in (1, 2, 5)):
        if np.sqrt(count) - np.sqrt(ticks[-1]) >= 0.17 * total.max():
            ticks.append(count)
    return Chart(
        _("How likely each person is to be inattentive"),
        _("Probability of inattention"),
        _("People (√ scale)"),
        (
            Series(_("Not flagged"), Shape.BARS, centres, below, Tone.PLAIN, width),
            Series(_("Flagged"), Shape.BARS, centres, total - below, Tone.ALERT, width, base=below),
        ),
        marks=(Mark(outcome.threshold, _("Threshold {p}").format(p=percent(outcome.threshold))),),
        x_range=(0, 1),
        y_range=(0, 1.15 * total.max()),
        x_ticks=PERCENT_TICKS,
        y_ticks=tuple((float(np.sqrt(count)), whole(count)) for count in ticks),
    )


def attention_chart(screening: Screening) -> Chart | None:
    """Where people gave up. None if nobody did, and for the paper's method, which looks at one window only."""
    if screening.scores is None or screening.scores.inputs.answers is None:
        return None
    inputs, names = screening.scores.inputs, screening.item_names
    items = inputs.onset_items(np.arange(len(inputs.people)))
    counts = np.bincount(items[items >= 0], minlength=len(names))
    if not counts.any():
        return None
    places = np.arange(1, len(names) + 1)
    top = max(int(counts.sum()), 4)
    return Chart(
        _("Where people lose attention"),
        _("Rating item, in the file's order"),
        _("People"),
        (
            Series(_("Gave up here"), Shape.BARS, places, counts, Tone.ALERT),
            Series(_("Had given up by here"), Shape.LINE, places, np.cumsum(counts), Tone.PLAIN),
        ),
        marks=(Mark(int(counts.argmax()) + 1, shortened(names[counts.argmax()], 30)),) if counts.max() > 2 else (),
        x_range=(0, len(names) + 1),
        y_range=(0, 1.25 * top),
        y_ticks=tuple((count, whole(count)) for count in range(0, top + 1, -(-top // 4))),
    )


def reason_counts(outcome: Outcome, progress: Progress = unwatched) -> Figures:
    screening = outcome.screening
    assert screening.scores
    people = screening.score_places[outcome.verdicts.decided_by(INATTENTIVE) & outcome.flagged]
    counts: Counter[str] = Counter()
    for some in slices(len(people), _CHUNK_PEOPLE):
        progress(some.start / max(len(people), 1))
        counts.update(
            reason.label for own in reasons(screening.scores, people[some], screening.item_names) for reason in own
        )
    rows = [[kind, whole(count), percent(count / len(people), 0)] for kind, count in counts.most_common()]
    return Figures([_("Reason"), _("People"), _("Share of those removed by the detector")], rows)
