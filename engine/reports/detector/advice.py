"""What a training run means for the user."""

from engine.base.language import _, figure
from engine.reports.detector.names import learner_name
from engine.training.evaluation import Comparison, Evaluation
from engine.training.train import Recipe


def which_model(comparison: Comparison) -> str:
    if comparison.low > 0:
        text = _(
            "Use your model: on your surveys it beats the bundled one (AUC {own} against {bundled}; "
            "difference {low} to {high})."
        )
    elif comparison.high < 0:
        text = _(
            "Use the bundled model: on your surveys it beats yours (AUC {bundled} against {own}; difference "
            "{low} to {high})."
        )
    else:
        text = _(
            "Keep the bundled model: yours is not clearly better on your surveys "
            "(AUC {own} against {bundled}; the difference could be anywhere from {low} to {high})."
        )
    return text.format(**{name: figure(value, 3) for name, value in vars(comparison).items()})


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
    lines = [which_model(evaluation.comparison)] if evaluation.comparison else []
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
        lines.append(
            _("{learner} had the higher AUC, and is the model.").format(learner=learner_name(evaluation.learner))
        )
    if evaluation.recipe.per_device:
        lines.append(
            _("Tablets, unknown devices, and any device with too few failers are scored by a model of all devices.")
        )
    for survey in evaluation.left_out:
        lines.append(f"{survey.name}: {too_few(survey.failers, survey.people - survey.failers, evaluation.recipe)}")
    return lines
