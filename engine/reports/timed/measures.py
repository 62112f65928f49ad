"""A timed test's numbers for each person, item and group, under the names that its files give them."""

import numpy as np

from engine.base.arrays import Floats
from engine.timed.analysis import Analysis
from engine.timed.answer_cells import Response
from engine.timed.groups import Groups
from engine.timed.models import ModelKind
from engine.timed.settings import Settings


def person_measures(analysis: Analysis, settings: Settings) -> dict[str, Floats]:
    """Abilities are on each model's own scale."""
    advised, mirt, counts = analysis.score_fit(settings), analysis.fits[ModelKind.MIRT], analysis.responses.counts
    nothing = np.full(len(analysis.rte), np.nan)
    measures = {"theta": advised.theta, "se": advised.se_theta}
    if scale := settings.scale:
        measures |= {"scale_score": scale.scores(advised.theta), "scale_se": scale.sd * advised.se_theta}
    measures |= {
        "answered": counts[Response.ANSWERED].astype(float),
        "rapid": analysis.rapid_counts.astype(float),
        "omitted": counts[Response.OMITTED].astype(float),
        "not_reached": counts[Response.NOT_REACHED].astype(float),
        "rte": analysis.rte,
        **{f"theta_{kind}": fit.theta for kind, fit in analysis.fits.items()},
        **{f"se_{kind}": fit.se_theta for kind, fit in analysis.fits.items()},
        "effort_mirt": nothing if mirt.xi is None else mirt.xi,
        "se_effort_mirt": nothing if mirt.se_xi is None else mirt.se_xi,
    }
    if analysis.item_sets.max() > 0:
        measures["item_set"] = np.where(analysis.item_sets < 0, np.nan, analysis.item_sets + 1)
    return measures


def item_measures(analysis: Analysis, settings: Settings) -> dict[str, Floats]:
    responses, fit_of_items = analysis.responses, analysis.score_fit(settings).item_fit
    measures = {
        "threshold_seconds": analysis.thresholds,
        "rtf": analysis.rtf,
        "accuracy_rapid": analysis.rapid.accuracy,
        "accuracy_effortful": analysis.effortful.accuracy,
    }
    steps: dict[str, Floats] = {}
    for kind, fit in analysis.fits.items():
        assert fit.errors is not None
        for term in "abc":
            measures[f"{term}_{kind}"] = getattr(fit.items, term)
            if term != "c" or kind == ModelKind.THREE_PL:
                measures[f"se_{term}_{kind}"] = getattr(fit.errors, term)
        if (several := responses.steps > 1).any():
            for step, both in enumerate(zip(fit.items.step_difficulties.T, fit.errors.steps.T, strict=True), 1):
                steps[f"b{step}_{kind}"], steps[f"se_b{step}_{kind}"] = np.where(several, both, np.nan)
    mirt = analysis.fits[ModelKind.MIRT]
    difficulty, error = np.full((2, len(analysis.rtf)), np.nan)
    if mirt.effort and mirt.errors:
        difficulty[mirt.effort_items], error[mirt.effort_items] = mirt.effort.b, mirt.errors.effort
    return measures | {
        "b_effort_mirt": difficulty,
        "se_b_effort_mirt": error,
        **steps,
        "answers": (analysis.rapid.answers + analysis.effortful.answers).astype(float),
        "omitted": np.count_nonzero(responses.kinds == Response.OMITTED, 0).astype(float),
        "not_reached": np.count_nonzero(responses.kinds == Response.NOT_REACHED, 0).astype(float),
        **vars(fit_of_items),
        "options_judged": responses.judged.astype(float),
        "anchored": analysis.anchored.astype(float),
    }


def group_measures(groups: Groups, settings: Settings) -> dict[str, Floats]:
    measures = {
        "people": groups.people.astype(float),
        "rapid_share": groups.rapid_share,
        "flagged": groups.flagged.astype(float),
        "theta": groups.theta,
        "se": groups.se,
        "theta_with_guesses": groups.with_guesses,
        "theta_without_guesses": groups.without_guesses,
    }
    if scale := settings.scale:
        measures |= {
            "scale_score": scale.scores(groups.theta),
            "scale_se": scale.sd * groups.se,
            "scale_with_guesses": scale.scores(groups.with_guesses),
            "scale_without_guesses": scale.scores(groups.without_guesses),
        }
    return measures
