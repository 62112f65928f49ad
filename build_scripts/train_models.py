"""Train the bundled models on the public surveys: python -m build_scripts.train_models [default] [paper]"""

import sys
from dataclasses import replace

from build_scripts.public_surveys import FOLDER, public_surveys
from engine.detector.model import MODEL_FILE, Method, bundled_path
from engine.training.train import Recipe, prepare, train


def main(names: list[str]) -> None:
    surveys = public_surveys()
    if not surveys:
        sys.exit(f"No surveys in {FOLDER}. docs/model-card.md lists their sources.")
    for method in map(Method, names or Method):
        model = train(method.value, prepare(surveys, method), Recipe(method)).model
        # Its thresholds come from many surveys, and need no cap.
        model = replace(model, capped_levels=False)
        MODEL_FILE.save(model, bundled_path(method))
        print(f"{method}: AUC {model.card.auc:.3f}, recall {model.card.recall:.3f}, leaving one group out")


if __name__ == "__main__":
    main(sys.argv[1:])
