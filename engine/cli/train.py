"""heed train"""

from argparse import Namespace

from engine.base.files import make_folder, refuse_unwritable
from engine.cli.commands import WindowServices
from engine.detector.model import MODEL_FILE, Method
from engine.reports.detector.advice import summary_lines
from engine.reports.model_card import card_lines
from engine.reports.validation import save_results, starting_threshold
from engine.training.evaluation import evaluate_files
from engine.training.fitting import Learner
from engine.training.labelled import mapping_beside, saved_mapping, survey_name
from engine.training.train import Recipe


def run(options: Namespace, services: WindowServices) -> None:
    inputs = [*options.files, *map(mapping_beside, options.files)]
    if options.results:
        make_folder(options.results)
    refuse_unwritable(options.out, inputs)
    names: list[str] = []
    for path in options.files:
        names.append(survey_name(path, names))
    sources = [(name, path, saved_mapping(path)) for name, path in zip(names, options.files, strict=True)]
    learners = (Learner.FOREST, Learner.BOOSTING) if options.learner == "both" else (Learner(options.learner),)
    recipe = Recipe(Method(options.method), per_device=options.per_device, seed=options.seed, adapt=options.adapt)
    evaluation = evaluate_files(options.out.stem, sources, recipe, learners)
    model = evaluation.best.model
    MODEL_FILE.save(model, options.out, inputs)
    if options.results:
        save_results(evaluation, starting_threshold(model), options.results, inputs)
    print(*card_lines(model), *summary_lines(evaluation), sep="\n")
