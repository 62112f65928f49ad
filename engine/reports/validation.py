"""The tables and charts of a training run, as in Ozaki (2024)."""

import re
from pathlib import Path

import numpy as np

from engine.base.arrays import Flags, Floats
from engine.base.files import make_folder
from engine.base.language import _, figure, percent
from engine.detector.model import Level, Method, Model
from engine.reports.charts import PERCENT_TICKS, Chart, Series, Shape, Tone
from engine.reports.detector.advice import summary_lines
from engine.reports.detector.names import feature_name, learner_name
from engine.reports.document import Paragraph, Report, Section
from engine.reports.figures import Figures, save_figures
from engine.training.evaluation import Evaluation
from engine.training.metrics import auc
from engine.training.train import Trained

PREVALENCES = (0.105, 0.5)
_NAN = float("nan")
# Accuracy, recall, precision, specificity and balanced accuracy, as the text of Ozaki (2024) gives or implies them.
_EARLIER = {
    "Ozaki & Suzuki (2019)": (0.11, (0.81, 0.66, 0.32, 0.83, 0.74)),
    "Gogami et al. (2021)": (0.5, (0.86, 0.86, 0.86, _NAN, _NAN)),
    "Schroeders et al. (2022)": (0.10, (0.70, 0.60, 0.19, 0.71, 0.66)),
    "Ozaki (2024), PC": (0.105, (0.73, 0.72, 0.33, 0.73, 0.72)),
}


def starting_threshold(model: Model) -> float:
    return 0.5 if model.method == Method.PAPER else model.threshold(Level.MODERATE)


def measures(probability: Floats, failed: Flags, threshold: float, prevalence: float | None = None) -> list[float]:
    """Accuracy, recall, precision, specificity, balanced accuracy and AUC.

    The paper reaches another prevalence by dropping people at random; this is what that gives on average.
    """
    recall, specificity = (probability[failed] >= threshold).mean(), (probability[~failed] < threshold).mean()
    share = failed.mean() if prevalence is None else prevalence
    hits, false_alarms = share * recall, (1 - share) * (1 - specificity)
    precision = hits / (hits + false_alarms) if hits + false_alarms else _NAN
    return [
        hits + (1 - share) * specificity,
        recall,
        precision,
        specificity,
        (recall + specificity) / 2,
        auc(probability, failed),
    ]


def _measure_names() -> list[str]:
    return [_("Accuracy"), _("Recall"), _("Precision"), _("Specificity"), _("Balanced accuracy"), _("AUC")]


def _mean(rows: list[list[float]]) -> list[float]:
    return [
        float(np.mean(known)) if (known := [v for v in column if v == v]) else _NAN
        for column in zip(*rows, strict=True)
    ]


def _surveys(trained: Trained, device: str = "") -> dict[str, tuple[Floats, Flags]]:
    chosen = [(held, (held.devices == device) | (not device)) for held in trained.at_its_thresholds]
    return {
        held.name: (held.probability[rows], held.failed[rows])
        for held, rows in chosen
        if len(set(held.failed[rows])) == 2
    }


def _pooled(surveys: dict[str, tuple[Floats, Flags]]) -> tuple[Floats, Flags]:
    probability, failed = zip(*surveys.values(), strict=True)
    return np.concatenate(probability), np.concatenate(failed)


def plain_table(evaluation: Evaluation, threshold: float) -> Figures:
    """Who would have been flagged in each survey, in counts."""
    surveys = _surveys(evaluation.best)

    def share_flagged(probability: Floats) -> str:
        flagged = probability >= threshold
        text = _("{n:,} of {people:,} ({share})")
        return text.format(n=flagged.sum(), people=len(flagged), share=percent(flagged.mean(), 0))

    named = [*surveys.items(), (_("All together"), _pooled(surveys))] if len(surveys) > 1 else surveys.items()
    rows = [[name, share_flagged(scores[failed]), share_flagged(scores[~failed])] for name, (scores, failed) in named]
    return Figures([_("Survey"), _("Caught, of those who failed a check"), _("Flagged, of those who passed")], rows)


def detection_table(evaluation: Evaluation, threshold: float) -> Figures:
    """The paper's Tables 4 and 5, one under the other."""
    rows = []
    devices = {"": _("All"), "pc": _("PC"), "smartphone": _("Smartphone")}
    for learner, trained in evaluation.runs.items():
        for device in evaluation.recipe.devices:
            if not (surveys := _surveys(trained, device)):
                continue
            found = {name: measures(*pair, threshold) for name, pair in surveys.items()}
            means = {
                _("Mean 1 (of the surveys)"): _mean(list(found.values())),
                _("Mean 2 (of all people)"): measures(*_pooled(surveys), threshold),
            }
            for share in PREVALENCES:
                name = _("Mean if {share:g}% were inattentive").format(share=100 * share)
                means[name] = _mean([measures(*pair, threshold, share) for pair in surveys.values()])
            if learner in evaluation.old:
                old = _surveys(evaluation.old[learner], device)
                means[_("Old (time, LS, maha, maha_p)")] = _mean([measures(*pair, threshold) for pair in old.values()])
            counts = {name: [str(len(failed)), str(failed.sum())] for name, (_scores, failed) in surveys.items()}
            rows += [
                [
                    learner_name(learner),
                    devices[device],
                    name,
                    *counts.get(name, ["", ""]),
                    *(figure(value, 3) for value in values),
                ]
                for name, values in (*means.items(), *found.items())
            ]
    return Figures(
        [_("Learner"), _("Device"), _("Survey"), _("People"), _("Failed"), *_measure_names()], rows, text_columns=3
    )


def earlier_table(evaluation: Evaluation, threshold: float) -> Figures:
    surveys = _surveys(evaluation.best).values()
    own = [
        (_("This model"), _("your surveys"), share, _mean([measures(*pair, threshold, share) for pair in surveys])[:5])
        for share in PREVALENCES
    ]
    others = [(name, _("other data"), share, list(values)) for name, (share, values) in _EARLIER.items()]
    rows = [[name, data, f"{100 * share:g}%", *map(figure, values)] for name, data, share, values in own + others]
    return Figures([_("Study"), _("Measured on"), _("Inattentive"), *_measure_names()[:5]], rows, text_columns=2)


def importance_table(evaluation: Evaluation) -> Figures:
    ranked = sorted(evaluation.importance.items(), key=lambda pair: -pair[1])
    return Figures(
        [_("Predictor"), _("Fall in accuracy when shuffled")], [[name, figure(fall, 4)] for name, fall in ranked]
    )


def importance_chart(evaluation: Evaluation) -> Chart:
    names, falls = zip(*sorted(evaluation.importance.items(), key=lambda pair: -pair[1]), strict=True)
    bars = Series("", Shape.BARS, np.arange(len(names)), 100 * np.array(falls))
    ticks = tuple((place, re.sub("[_ ]", "\n", feature_name(name))) for place, name in enumerate(names))
    return Chart(
        _("Importance of each predictor"), "", _("Fall in accuracy when shuffled (points)"), (bars,), x_ticks=ticks
    )


def correlation_table(evaluation: Evaluation) -> Figures:
    names = evaluation.recipe.method.features
    return Figures(
        [_("Predictor"), *names],
        [[name, *map(figure, row)] for name, row in zip(names, evaluation.correlations, strict=True)],
    )


def curve_charts(evaluation: Evaluation, threshold: float) -> list[Chart]:
    """ROC, precision-recall and calibration, over all held-out people, each with the threshold on it."""
    probability, failed = _pooled(_surveys(evaluation.best))
    order = np.argsort(-probability, kind="stable")
    steps = np.unique(np.geomspace(1, len(order), 400).astype(int)) - 1
    hits = np.cumsum(failed[order])[steps]
    recall, precision, alarms = hits / failed.sum(), hits / (steps + 1), (steps + 1 - hits) / (~failed).sum()
    _accuracy, at_recall, at_precision, at_specificity, *_rest = measures(probability, failed, threshold)
    # Calibration is judged on probabilities whose scale was also fitted without these people.
    given, truth = _pooled({held.name: (held.probability, held.failed) for held in evaluation.best.held_out})
    bins = np.array_split(np.argsort(given, kind="stable"), 10)
    said, seen = (np.array([values[rows].mean() for rows in bins]) for values in (given, truth))

    def chart(
        title: str, x: str, y: str, line: tuple[Floats, Floats], guide: list[float], point: tuple[float, float]
    ) -> Chart:
        series = (
            Series("", Shape.LINE, np.array([0.0, 1.0]), np.array(guide), Tone.FAINT),
            Series("", Shape.LINE, *line),
            Series("", Shape.POINTS, np.array(point[:1]), np.nan_to_num(point[1:], nan=1), Tone.ALERT),
        )
        return Chart(title, x, y, series, x_range=(0, 1), y_range=(0, 1), x_ticks=PERCENT_TICKS, y_ticks=PERCENT_TICKS)

    return [
        chart(
            _("ROC"),
            _("Passers flagged"),
            _("Failers caught"),
            (alarms, recall),
            [0, 1],
            (1 - at_specificity, at_recall),
        ),
        chart(
            _("Precision and recall"),
            _("Failers caught"),
            _("Failers among those flagged"),
            (recall, precision),
            [failed.mean()] * 2,
            (at_recall, at_precision),
        ),
        chart(
            _("Calibration"),
            _("Probability given"),
            _("Share who failed"),
            (said, seen),
            [0, 1],
            (threshold, float(np.interp(threshold, said, seen))),
        ),
    ]


def result_tables(evaluation: Evaluation, threshold: float) -> dict[str, Figures]:
    return {
        "detection": detection_table(evaluation, threshold),
        "earlier_studies": earlier_table(evaluation, threshold),
        "importance": importance_table(evaluation),
        "correlations": correlation_table(evaluation),
        "summary": Figures(
            [_("Summary")],
            [[line] for line in (*summary_lines(evaluation), _("Threshold {p}").format(p=f"{threshold:g}"))],
        ),
    }


def save_results(evaluation: Evaluation, threshold: float, folder: Path, inputs: list[Path]) -> None:
    make_folder(folder)
    for name, table in result_tables(evaluation, threshold).items():
        save_figures(table, folder / f"{name}.csv", inputs)


def training_report(evaluation: Evaluation, threshold: float) -> Report:
    model = evaluation.best.model
    sections = [
        Section(_("Summary"), [Paragraph(line) for line in summary_lines(evaluation)]),
        Section(
            _("Detection at a threshold of {p:g}").format(p=threshold),
            [plain_table(evaluation, threshold), detection_table(evaluation, threshold)],
        ),
        Section(_("Curves"), list(curve_charts(evaluation, threshold))),
        Section(_("Earlier studies"), [earlier_table(evaluation, threshold)]),
        Section(_("Predictors"), [importance_chart(evaluation)]),
    ]
    return Report(
        _("Validation of “{name}”").format(name=model.name), f"Heed {model.card.version} · {model.card.made}", sections
    )
