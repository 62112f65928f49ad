"""The tables and charts that describe an outcome, on screen and in the report."""

from collections import Counter

import numpy as np

from engine.base.language import _, figure, percent, shortened
from engine.base.progress import Progress, unwatched
from engine.base.threads import slices
from engine.mapping.mapping import Role
from engine.reports.charts import PERCENT_TICKS, Chart, Mark, Series, Shape, Tone
from engine.reports.figures import Figures
from engine.reports.mapping import cause_name
from engine.reports.survey.export import Selection, selected_records
from engine.study.decisions import Outcome
from engine.study.screening import Screening
from engine.training.metrics import auc

_CHUNK_PEOPLE = 20_000
_BINS = 50


def histogram(outcome: Outcome) -> Chart:
    bins = np.minimum((outcome.screening.probability * _BINS).astype(int), _BINS - 1)
    counts = np.bincount(bins + _BINS * outcome.flagged, minlength=2 * _BINS).reshape(2, _BINS)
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
        y_ticks=tuple((float(np.sqrt(count)), f"{count:,}") for count in ticks),
    )


def attention_chart(screening: Screening) -> Chart | None:
    """Where people gave up. None for the paper's method, which looks at one window only."""
    inputs, names = screening.scores.inputs, screening.item_names
    if inputs.answers is None:
        return None
    items = inputs.onset_items(np.arange(len(screening)))
    counts = np.bincount(items[items >= 0], minlength=len(names))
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
        y_ticks=tuple((count, f"{count:,}") for count in range(0, top + 1, -(-top // 4))),
    )


def tally(outcome: Outcome) -> str:
    """One line under the headline."""
    removed, by_hand = int(outcome.removed.sum()), int(outcome.by_hand.sum())
    parts = [_("{n:,} removed").format(n=removed), _("{n:,} kept").format(n=len(outcome.removed) - removed)]
    parts += [_("{n:,} decided by hand").format(n=by_hand)] * bool(by_hand)
    parts += [
        _("{n:,} not scored ({cause})").format(n=len(records), cause=cause_name(cause))
        for cause, records in outcome.screening.unscored.items()
    ]
    return "  ·  ".join(parts)


def flow(outcome: Outcome) -> Figures:
    """From the downloaded rows to those kept."""
    screening, removed, by_hand = outcome.screening, outcome.removed, outcome.by_hand
    unscored = dict(screening.unscored)
    unjudged = len(unscored.pop("too_few_answers", ()))
    steps = [
        (_("Rows in the file"), "", len(screening.table)),
        *(
            (_("Left out: {cause}").format(cause=cause_name(cause)), "−", len(records))
            for cause, records in unscored.items()
        ),
        (_("Flagged by the model"), "−", outcome.flagged.sum()),
        (_("Not flagged, but failed an attention check"), "−", (removed & ~outcome.flagged & ~by_hand).sum() or None),
        (_("Not flagged, but removed by hand"), "−", (removed & ~outcome.flagged & by_hand).sum() or None),
        (_("Flagged, but kept by hand"), "+", (~removed & outcome.flagged).sum() or None),
        (_("Kept"), "", len(selected_records(outcome, Selection.KEPT))),
        (_("of whom not scored, having too few answers"), "", unjudged or None),
    ]
    return Figures(
        [_("Step"), _("Rows")], [[step, f"{sign}{count:,}"] for step, sign, count in steps if count is not None]
    )


def reason_counts(outcome: Outcome, progress: Progress = unwatched) -> Figures:
    people = np.flatnonzero(outcome.removed & outcome.flagged)
    counts: Counter[str] = Counter()
    for some in slices(len(people), _CHUNK_PEOPLE):
        progress(some.start / max(len(people), 1))
        counts.update(reason.label for reasons in outcome.screening.reasons(people[some]) for reason in reasons)
    rows = [[kind, f"{count:,}", percent(count / len(people), 0)] for kind, count in counts.most_common()]
    return Figures([_("Reason"), _("People"), _("Share of those removed by the model")], rows)


def check_table(outcome: Outcome) -> Figures:
    screening = outcome.screening
    rows = []
    for number, position in enumerate(screening.mapping.columns(Role.CHECK)):
        field, failed = screening.mapping.fields[position], screening.survey.checks_failed[:, number]
        counts = (screening.survey.checks_answered[:, number].sum(), failed.sum(), (failed & outcome.flagged).sum())
        rows.append(
            [shortened(field.name), ", ".join(field.right) or _("not set"), *(f"{count:,}" for count in counts)]
        )
    return Figures(
        [_("Attention check"), _("Right answer"), _("Answered"), _("Failed"), _("Of these, flagged")],
        rows,
        text_columns=2,
    )


def check_agreement(outcome: Outcome) -> str:
    """How far Heed, which never looks at the checks, agrees with them."""
    screening = outcome.screening
    seen = screening.saw_checks
    failed, flagged = screening.failed_checks[seen] > 0, outcome.flagged[seen]
    if not seen.any():
        return _("No check has a right answer set, so nobody fails one.")
    if not failed.any() or failed.all():
        return (
            _("Everyone failed a check. Are the right answers right?") if failed.any() else _("Nobody failed a check.")
        )
    text = _(
        "{failers:,} of {people:,} failed at least one check. Without seeing the checks, Heed flags {caught} of them "
        "and {others} of those who passed. It ranks a failer above a passer {auc} times in 100 (chance would be 50)."
    )
    return text.format(
        failers=int(failed.sum()),
        people=len(failed),
        caught=percent(flagged[failed].mean(), 0),
        others=percent(flagged[~failed].mean(), 0),
        auc=figure(100 * auc(screening.probability[seen], failed), 0),
    )
