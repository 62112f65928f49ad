"""A survey as one method sees it. Training and scoring both start here, so they cannot drift apart."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Flags, Floats, Ints
from engine.base.errors import TooLittleData
from engine.base.language import _
from engine.base.progress import Progress, unwatched
from engine.detector.model import Method
from engine.features import ozaki
from engine.features.answer_features import AnswerFeatures, answer_features
from engine.features.habits import Habit, commonest, near_the_middle
from engine.features.item_pairs import TellingPairs
from engine.features.pace import Pace, impossible_speed, pace_of, time_features
from engine.features.released_features import released_answer_features, released_time_features
from engine.mapping.survey import Survey

MIN_PEOPLE = 20
MIN_ITEMS = 8
MIN_ANSWERS = 6


@dataclass(frozen=True, eq=False)
class Inputs:
    people: Ints
    """Those of the survey's people who answered enough to be judged. Everything below is about them only."""
    survey: Survey
    features: dict[str, Floats]
    timed: Flags
    devices: NDArray[np.str_]
    pace: Pace
    answers: AnswerFeatures | None = None
    window: Ints | None = None
    impossible_speed: Floats | float = 0

    @cached_property
    def telling_pairs(self) -> dict[bool, TellingPairs]:
        """By whether they are opposites. Only reasons need them."""
        assert self.answers is not None
        attentive = (self.answers.correlation, self.answers.sample, self.answers.weights)
        return {opposites: TellingPairs(self.survey, *attentive, opposites) for opposites in (True, False)}

    @cached_property
    def usual_shares(self) -> dict[Habit, float]:
        """Of the median person's answers. Only reasons need them."""
        assert self.answers is not None
        rows, answered = self.survey.answers[self.answers.sample], self.answers.measures.answered[self.answers.sample]
        categories = self.survey.categories
        return {habit: float(np.median(habit(rows, categories) / answered)) for habit in (commonest, near_the_middle)}

    def matrix(self, names: tuple[str, ...], rows: Ints | Flags | slice = slice(None)) -> Floats:
        return np.array([self.features[name][rows] for name in names]).T

    def onset_items(self, people: Ints) -> Ints:
        """The item at which each person gave up, or -1."""
        seen = np.full(len(people), -1) if self.answers is None else self.answers.onset(people)
        return seen if self.survey.order is None else np.where(seen < 0, -1, self.survey.order[people, seen])


def inputs_of(survey: Survey, method: Method, progress: Progress = unwatched, released: bool = False) -> Inputs:
    """`released` asks for the default method's features as Heed 0.1 had them."""
    items = len(survey.categories)
    if not items:
        message = _(
            "No rating items were found. Heed needs questions that are answered on a scale, "
            "such as 1 to 5 or “disagree” to “agree”. If there are some, mark them under Columns in the window."
        )
        raise TooLittleData(message)
    least_items = ozaki.MIN_WINDOW if method == Method.PAPER else MIN_ITEMS
    if items < least_items:
        message = _("There are only {items} rating items, too few to judge attention. At least {least} are needed.")
        raise TooLittleData(message.format(items=items, least=least_items))
    if len(survey) < MIN_PEOPLE:
        raise _too_few_people(len(survey), MIN_PEOPLE)
    window = ozaki.choose_window(survey) if method == Method.PAPER else None
    if window is None:
        enough, least_people = survey.answered >= MIN_ANSWERS, MIN_PEOPLE
    else:
        enough = np.count_nonzero(survey.answers[:, window] >= 0, 1) >= max(ozaki.MIN_WINDOW, len(window) / 2)
        # With no more people than items, everyone has the same Mahalanobis distance.
        least_people = max(MIN_PEOPLE, len(window) + 5)
    people = np.flatnonzero(enough)
    if len(people) < least_people:
        raise _too_few_people(len(people), least_people)
    judged = survey if enough.all() else survey.people(people)
    progress(0)
    pace = pace_of(judged)
    devices = np.full(len(people), "") if judged.devices is None else judged.devices
    if window is None and released:
        answers = released_answer_features(judged, progress)
        features = answers.features | released_time_features(judged, pace)
        return Inputs(people, judged, features, pace.timed, devices, pace, answers)
    if window is None:
        answers = answer_features(judged, progress)
        assert answers.blatancy is not None
        ordinary = answers.blatancy.margin <= 0
        features, speed = (
            answers.features | time_features(judged, pace, ordinary),
            impossible_speed(judged, pace, ordinary),
        )
        return Inputs(people, judged, features, pace.timed, devices, pace, answers, impossible_speed=speed)
    predictors = {name: _filled(values) for name, values in ozaki.predictors(judged, window, progress).items()}
    return Inputs(people, judged, predictors, judged.seconds > 0, devices, pace, window=window)


def _filled(values: Floats) -> Floats:
    """A predictor that a person's blanks leave unknown takes the survey's median, which is evidence neither way."""
    known = ~np.isnan(values)
    if known.all():
        return values
    return np.where(known, values, np.median(values[known]) if known.any() else 0)


def _too_few_people(people: int, least: int) -> TooLittleData:
    message = _(
        "Too few people answered enough rating items: {people}. Heed judges each person against the others, "
        "and needs at least {least}."
    )
    return TooLittleData(message.format(people=people, least=least))
