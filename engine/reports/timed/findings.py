"""What a timed test's analysis means, in sentences. Each says only what the numbers in it, or beside it, show."""

import numpy as np

from engine.base.arrays import Flags
from engine.base.language import _, figure, listed, ngettext, percent, whole
from engine.reports.timed.guess_check import guess_check, skill_warning
from engine.reports.timed.names import model_name
from engine.reports.timed.reading import judged_options_texts
from engine.timed.analysis import CLEAR_CORRELATION, NEGLIGIBLE_SHARE, Advice, Analysis
from engine.timed.models import ModelKind
from engine.timed.rapid_skill import rapid_skill
from engine.timed.settings import ItemModel, Settings
from engine.timed.thresholds import Rule

_ANSWERS_TO_JUDGE_AN_ITEM = 50
"""With fewer, a slope's sign is often luck, whatever its error says."""
_BACKWARD_SLOPE = -0.3
_POOR_FIT = 0.12
"""The RMSD at which large assessments stop trusting an item's parameters."""
_BEYOND_LUCK = 3
"""Answers × RMSD². An item that fits gives about 0.5."""


def headline(analysis: Analysis) -> str:
    if np.isnan(analysis.thresholds).all():
        return _("The rule finds no threshold for any item")
    if not analysis.rapid_total:
        return _("No answer was a rapid guess")
    share = percent(analysis.rapid_share, max(1, -int(np.floor(np.log10(100 * analysis.rapid_share)))))
    if analysis.rapid_omissions:
        return _("{share} of responses were rapid guesses or skips ({n:,})").format(share=share, n=analysis.rapid_total)
    return _("{share} of answers were rapid guesses ({n:,})").format(share=share, n=analysis.rapid_total)


def findings(analysis: Analysis, settings: Settings) -> list[str]:
    skill = rapid_skill(analysis)
    return [
        *([skill_warning(skill)] if skill else []),
        *_effort(analysis, settings, in_doubt=skill is not None),
        *([] if skill else guess_check(analysis, settings)),
        _advice(analysis),
        *_own_choice(analysis, settings),
        *(judged_options_texts(analysis.responses) if options_matter(settings) else []),
        *_scale(analysis, settings),
        *_doubtful_scores(analysis),
        *_doubtful_items(analysis, settings),
    ]


def options_matter(settings: Settings) -> bool:
    """The 2PL and Rasch models have no use for them."""
    return settings.item_model == ItemModel.THREE_PL or settings.flagging.rule == Rule.CUMP


def _effort(analysis: Analysis, settings: Settings, in_doubt: bool) -> list[str]:
    if np.isnan(analysis.thresholds).all():
        return []
    count, least = int(analysis.untrusted(settings).sum()), settings.least_effort
    untrusted = ngettext(
        "{n:,} of {people:,} people gave effort on under {least} of their items. Do not trust that score.",
        "{n:,} of {people:,} people gave effort on under {least} of their items. Do not trust their scores.",
        count,
    )
    if in_doubt:
        untrusted = ngettext(
            "{n:,} of {people:,} people was rapid on more than {most} of their items.",
            "{n:,} of {people:,} people were rapid on more than {most} of their items.",
            count,
        )
    text = untrusted if count else _("Nobody was rapid on more than {most} of their timed items.")
    digits = 0 if np.isclose(100 * least, round(100 * least)) else 1
    lines = [
        text.format(n=count, people=len(analysis.rte), least=percent(least, digits), most=percent(1 - least, digits))
    ]
    if omissions := analysis.rapid_omissions:
        text = ngettext(
            "In {n:,} case, an item was skipped too fast to have been read. That counts as a lack of effort.",
            "In {n:,} cases, an item was skipped too fast to have been read. That counts as a lack of effort.",
            omissions,
        )
        lines.append(text.format(n=omissions))
    if analysis.rapid.answers.any():
        text = _("Leaving out the guesses moves the group's mean ability by {shift:+.3f} standard deviations.")
        lines.append(text.format(shift=round(analysis.mean_shift, 3) + 0.0))
    return lines


def _advice(analysis: Analysis) -> str:
    effort = analysis.fits[ModelKind.MIRT].effort
    correlation = effort.correlation if effort else 0.0
    # Just under the limit, rounding would print the limit itself.
    digits = 3 if round(abs(correlation), 2) == CLEAR_CORRELATION else 2
    return {
        Advice.LITTLE_GUESSING: _(
            "Use the {plain} scores: under {share} of answers are flagged, too few for the other models to add "
            "anything."
        ),
        Advice.EFFORT_UNMEASURED: _(
            "Use the effort-moderated scores: they leave out the guesses. Too few items have both rapid and effortful "
            "answers to measure effort."
        ),
        Advice.MIRT_UNCONVERGED: _(
            "Use the effort-moderated scores: they leave out the guesses, and MIRT did not converge."
        ),
        Advice.FEW_GUESSERS: ngettext(
            "Use the effort-moderated scores: only {n:,} person was ever rapid, too few to rely on how effort "
            "goes with ability (correlation {r}).",
            "Use the effort-moderated scores: only {n:,} people were ever rapid, too few to rely on how effort "
            "goes with ability (correlation {r}).",
            analysis.guessers,
        ),
        Advice.WEAK_TIE: _(
            "Use the effort-moderated scores: they leave out the guesses, and effort shows no clear tie to ability "
            "(correlation {r})."
        ),
        Advice.CLEAR_TIE: _(
            "Use the MIRT scores: effort goes with ability here (correlation {r}), and only that model allows for it."
        )
        if correlation > 0
        else _(
            "Use the MIRT scores: abler people gave less effort here (correlation {r}), and only that model "
            "allows for it."
        ),
    }[analysis.advice()].format(
        plain=model_name(ModelKind.THREE_PL, analysis.item_model),
        share=percent(NEGLIGIBLE_SHARE),
        n=analysis.guessers,
        r=figure(correlation, digits),
    )


def _own_choice(analysis: Analysis, settings: Settings) -> list[str]:
    if (kind := analysis.score_model(settings)) == analysis.advice().model:
        return []
    return [
        _("By your choice, the scores given are the {model} model's.").format(
            model=model_name(kind, analysis.item_model)
        )
    ]


def _scale(analysis: Analysis, settings: Settings) -> list[str]:
    lines = []
    if held := int(analysis.anchored.sum()):
        population = analysis.score_fit(settings).population
        text = ngettext(
            "{n:,} item is held fixed from “{file}”. On that scale, these people's ability has mean {mean} and "
            "SD {sd}.",
            "{n:,} items are held fixed from “{file}”. On that scale, these people's ability has mean {mean} and "
            "SD {sd}.",
            held,
        )
        lines.append(
            text.format(n=held, file=settings.anchor_file, mean=figure(population.shift), sd=figure(population.slope))
        )
    sizes = np.bincount(analysis.item_sets[analysis.item_sets >= 0])
    if len(sizes) > 1:
        text = _(
            "The people fall into {n:,} sets that share no item (the largest has {largest} people). Scores from "
            "different "
            "sets cannot be compared, unless booklets were handed out at random: any true gap between them is lost."
        )
        lines.append(text.format(n=len(sizes), largest=whole(sizes.max())))
    return lines


def _doubtful_scores(analysis: Analysis) -> list[str]:
    lines = [
        _("The {model} model did not converge. Do not rely on its figures.").format(
            model=model_name(kind, analysis.item_model)
        )
        for kind, fit in analysis.fits.items()
        if not fit.converged
    ]
    if few := int(analysis.responses.too_few.sum()):
        text = ngettext(
            "{n:,} person has too few answers for a score (under {least}).",
            "{n:,} people have too few answers for a score (under {least}).",
            few,
        )
        lines.append(text.format(n=few, least=analysis.responses.least_answers))
    if without := int(np.isnan(analysis.thresholds).sum()):
        text = _("The rule finds no threshold for {n} of {items} items, so none of their answers is flagged.")
        lines.append(text.format(n=without, items=len(analysis.thresholds)))
    return lines


def backward_items(analysis: Analysis) -> Flags:
    """Those on which abler people do worse, beyond doubt."""
    moderated = analysis.fits[ModelKind.MODERATED]
    assert moderated.errors is not None
    clear = (moderated.items.a < _BACKWARD_SLOPE) & (moderated.items.a + 2 * moderated.errors.a < 0)
    return clear & (analysis.effortful.answers >= _ANSWERS_TO_JUDGE_AN_ITEM)


def misfitting_items(analysis: Analysis, settings: Settings) -> Flags:
    rmsd = analysis.score_fit(settings).item_fit.rmsd
    return (rmsd > _POOR_FIT) & (analysis.effortful.answers * rmsd**2 > _BEYOND_LUCK)


def _doubtful_items(analysis: Analysis, settings: Settings) -> list[str]:
    names, anchored = np.array(analysis.responses.names), analysis.anchored
    keyed = np.array([item.key is not None for item in analysis.responses.layout.items])
    backward, misfitting = backward_items(analysis), misfitting_items(analysis, settings)
    doubts = [
        (backward & keyed, _("Abler people do worse on {items}. Check the key.")),
        (backward & ~keyed, _("Abler people do worse on {items}. Check how the answers were scored.")),
        (misfitting & ~anchored, _("The answers to {items} do not follow the model's curve (RMSD above {limit}).")),
        (
            misfitting & anchored,
            _("The answers to {items} do not follow the fixed parameters (RMSD above {limit}). Consider freeing them."),
        ),
    ]
    return [
        text.format(items=listed(names[chosen].tolist()), limit=figure(_POOR_FIT))
        for chosen, text in doubts
        if chosen.any()
    ]
