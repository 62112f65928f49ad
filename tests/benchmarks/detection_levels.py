"""Whether a level means the same in every survey, for every kind of person, and with a user's own model."""

from dataclasses import replace

import numpy as np

from engine.detector.model import Level, Method
from engine.detector.scoring import score
from engine.features.keying import infer_reversed, keyed_answers
from engine.training.train import Recipe, prepare, train
from tests.benchmarks.detection_models import KEPT_ASIDE, NAMES, flags
from tests.benchmarks.measuring import show


def run(detectors):
    flagged = [[flags(s.survey, model) for model in detectors.both(s)] for s in detectors.surveys]
    by_survey(detectors.surveys, flagged)
    levels(detectors)
    habits(detectors.surveys, flagged)
    around_moderate(detectors)
    attitudes(detectors.surveys, flagged)
    own_models(detectors, flagged)


def rates(labelled, flagged):
    return flagged[~labelled.failed].mean(), flagged[labelled.failed].mean()


def by_survey(surveys, flagged):
    found = np.array([np.ravel([rates(s, each) for each in both]) for s, both in zip(surveys, flagged, strict=True)])
    rows = [[s.name, *values] for s, values in zip(surveys, found, strict=True)]
    aside = [s.group == KEPT_ASIDE for s in surveys]
    rows += [["Mean", *found.mean(0)], ["Highest", *found.max(0)], ["Mean, kept aside", *found[aside].mean(0)]]
    show("At moderate", ["Survey", *(f"{name}: {who}" for name in NAMES for who in ("passers", "failers"))], rows)


def levels(detectors):
    rows = []
    for level in Level:
        found = np.array([rates(s, flags(s.survey, detectors.held_out(s), level)) for s in detectors.surveys])
        rows.append([level, *found.mean(0), found[:, 0].min(), found[:, 0].max()])
    show("Levels", ["Level", "Passers flagged", "Failers caught", "Passers, lowest", "Passers, highest"], rows)


def habitual(labelled):
    """The tenth of the passers with the most end points, middle answers, agreement and extreme scale scores."""
    survey, passed = labelled.survey, ~labelled.failed
    top = survey.categories - 1
    known = np.where(survey.answers < 0, np.nan, survey.answers / top)
    keyed = np.where(survey.answers < 0, 0.5, keyed_answers(survey, infer_reversed(survey)) / top)
    styles = [
        np.isin(known, (0, 1)).mean(1),
        (np.abs(known - 0.5) <= 0.17).mean(1),
        np.nanmean(known, 1),
        np.mean([np.abs(keyed[:, survey.grids == grid].mean(1) - 0.5) for grid in set(survey.grids)], 0),
    ]
    return [passed & (style >= np.quantile(style[passed], 0.9)) for style in styles]


def around_moderate(detectors, standings=(0.95, 1, 1.1, 1.2)):
    found = []
    for labelled in detectors.surveys:
        model = detectors.held_out(labelled)
        probability, (_ends, middle, agreeing, _extreme) = score(labelled.survey, model).probability, habitual(labelled)
        flagged = [probability >= model.calibration.probability(standing) for standing in standings]
        found.append([[*rates(labelled, each), each[middle].mean(), each[agreeing].mean()] for each in flagged])
    columns = zip(standings, np.mean(found, 0), np.max(found, 0)[:, 0], strict=True)
    headings = ["Standing", "Passers flagged", "Failers caught", "Middle", "Agreeing", "Passers, highest"]
    show("Around the moderate level", headings, [[str(at), *means, highest] for at, means, highest in columns])


def habits(surveys, flagged):
    shares = []
    for labelled, both in zip(surveys, flagged, strict=True):
        tops = habitual(labelled)
        shares.append([[each[top].mean() for top in tops] for each in both])
    headings = ["Model", "Most end points", "Most middle answers", "Most agreeing", "Most extreme scale scores"]
    rows = [[name, *values] for name, values in zip(NAMES, np.mean(shares, 0), strict=True)]
    show("Real passers flagged at moderate, among the tenth with", headings, rows)


def attitudes(surveys, flagged):
    """Attitude is the mean of all the ratings, keyed as one scale. The first tenth is the most against vaccines."""
    rows = []
    for labelled, both in zip(surveys, flagged, strict=True):
        if "vaccine" in labelled.name:
            survey = replace(labelled.survey, grids=np.zeros_like(labelled.survey.grids))
            attitude = keyed_answers(survey, infer_reversed(survey)).mean(1)[~labelled.failed]
            # Most people in these samples are for vaccines, so the long tail is the side against.
            towards = 1 if attitude.mean() < np.median(attitude) else -1
            tenths = np.array_split(np.argsort(towards * attitude, kind="stable"), 10)
            for name, each in zip(NAMES, both, strict=True):
                rows.append([labelled.name, name, *(each[~labelled.failed][tenth].mean() for tenth in tenths)])
    show("Passers flagged at moderate, by tenth of attitude", ["Survey", "Model", *map(str, range(1, 11))], rows)


def own_models(detectors, flagged):
    """A model from one survey alone, used on the surveys of the other groups."""
    rows = []
    for recipe in (Recipe(), Recipe(adapt=True), Recipe(Method.PAPER)):
        found = []
        for teacher in detectors.surveys:
            if recipe.can_learn_from(teacher.failed.sum(), (~teacher.failed).sum()):
                model = train("", prepare([teacher], recipe.method), recipe).model
                others = [
                    (s, own[0]) for s, own in zip(detectors.surveys, flagged, strict=True) if s.group != teacher.group
                ]
                theirs = [(s, flags(s.survey, model), default) for s, default in others]
                ratio = np.mean([f.mean() for _, f, _ in theirs]) / np.mean([f.mean() for _, _, f in theirs])
                found.append([ratio, *np.mean([rates(s, f) for s, f, _ in theirs], 0)])
        ratios, passers, failers = np.transpose(found)
        name = f"{recipe.method}, adapted" if recipe.adapt else recipe.method
        rows.append([name, len(found), ratios.min(), ratios.max(), passers.mean(), passers.max(), failers.mean()])
    headings = ["Method", "Models", "Flagged ÷ default's, lowest", "Highest", "Passers", "Highest model", "Failers"]
    show("A user's own model at moderate", headings, rows)
