"""The signs of duplicates, bots and text, without running the detector."""

import numpy as np

from engine.base.progress import unwatched
from engine.mapping.reuse import open_survey
from engine.mapping.survey import survey_of
from engine.signs import clicks, duplicates, platform, text
from engine.signs.repeats import originals_of
from engine.signs.sign import Respondents


def signs_of(table, mapping, arrival=None):
    survey, rows = survey_of(table, mapping)
    arrival = np.zeros(len(rows), int) if arrival is None else arrival
    respondents = Respondents(
        table, mapping, rows, survey, survey.answered, arrival, originals_of(table, mapping, rows)
    )
    sources = (duplicates, platform, clicks, text)
    return {sign.key: sign for source in sources for sign in source.respondent_signs(respondents, unwatched)}


def signs_in(path):
    return signs_of(*open_survey(path)[:2])


def marked(sign):
    return np.flatnonzero(sign.value == 1).tolist()


def honest_answers(count, seed=0):
    """Different sentences on one topic, as answers to `QUESTION`."""
    random = np.random.default_rng(seed)
    parts = [
        "the staff|my doctor|the nurses|our receptionist|the pharmacy|the waiting room|everyone there|the new clinic",
        "was helpful|seemed rushed|listened well|felt crowded|explained things|kept me waiting|was friendly|looked ill",
        "on monday|last week|at first|this time|after lunch|in the morning|as usual|during my visit",
    ]
    return [" ".join(random.choice(part.split("|")) for part in parts) for _ in range(count)]


QUESTION = "Please describe what happened when you last came to the surgery"
