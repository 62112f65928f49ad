"""Who is caught: on the public surveys, leaving one group out, and on simulated ones."""

from build_scripts.public_surveys import public_surveys
from tests.benchmarks import (
    detection_floods,
    detection_levels,
    detection_ranking,
    detection_shapes,
    detection_steadiness,
)
from tests.benchmarks.detection_models import Detectors


def run():
    if surveys := public_surveys():
        detectors = Detectors(surveys)
        detection_ranking.run(detectors)
        detection_levels.run(detectors)
        detection_shapes.real_grids(detectors)
        detection_floods.run(detectors)
        detection_steadiness.run(detectors)
    detection_shapes.attentive()
    detection_shapes.careless()
