"""What a training run means for the user."""

from engine.base.language import _, figure
from engine.reports.detector.names import learner_name
from engine.training.evaluation import Comparison, Evaluation
from engine.training.train import Recipe


def which_model(comparison: Comparison) -> str:
    if comparison.low > 0:
        return _("Use your model: on your surveys it does better than the bundled one.")
    if comparison.high < 0:
        return _("Use the bundled model: on your surveys it does better than yours.")
    return _("Keep the bundled model: on your surveys, yours is not clearly better.")


def comparison_figures(comparison: Comparison) -> str:
    """The AUCs, as what they mean."""
    text = _(
        "Given one person who failed a check and one who passed, your model picks the one who failed {own} times in "
        "100, and the bundled model {bundled} times (the difference could be from {low} to {high})."
    )
    return text.format(**{name: figure(100 * value, 1) for name, value in vars(comparison).items()})


def too_few(failers: int, passers: int, recipe: Recipe) -> str:
    """Why a survey cannot be learnt from, if it cannot."""
    if recipe.can_learn_from(failers, passers):
        return ""
    text = (
        _("not learnt from, as only {n} failed and {least} are needed")
        if failers <= passers
        else _("not learnt from, as only {n} passed and {least} are needed")
    )
    return text.format(n=min(failers, passers), least=recipe.least_failers)


def summary_lines(evaluation: Evaluation) -> list[str]:
    card = evaluation.best.model.card
    lines = []
    if evaluation.comparison:
        lines += [which_model(evaluation.comparison), comparison_figures(evaluation.comparison)]
    if card.validation == "within":
        lines.append(
            _(
                "This is within-survey validation: each fifth of the people was held out in turn. A new survey "
                "may do worse."
            )
        )
    else:
        lines.append(_("Each survey was scored by a model that had seen neither it nor any survey of its group."))
    if len(evaluation.runs) > 1:
        lines.append(_("{learner} did better, and is the model.").format(learner=learner_name(evaluation.learner)))
    if evaluation.recipe.per_device:
        lines.append(
            _("Tablets, unknown devices, and any device with too few failers are scored by a model of all devices.")
        )
    for survey in evaluation.left_out:
        lines.append(f"{survey.name}: {too_few(survey.failers, survey.people - survey.failers, evaluation.recipe)}")
    return lines
