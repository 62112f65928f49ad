"""How poor each open answer is, judged against the other answers to its question. It needs no model of a language.

The score is the mean of three standardised measures: how little an answer says beyond the question's own words,
how little of it others wrote to that question, and how much of it nobody else in the survey wrote at all.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.progress import Progress, unwatched
from engine.features.text_copies import text_families
from engine.features.text_grams import GRAM_BITS, Grams, Letters
from engine.features.text_mash import mashed
from engine.mapping.text_words import Phrase, begins_with_no, invites_comments, phrase_of, plain_words

POOR = 1.15
"""The score from which an answer is poor."""
_PLAINLY_POOR = 3.0
_FEWEST_ANSWERS = 20
"""With fewer in a survey, there is no telling what is usual."""
_PRIOR_ANSWERS = 10
"""A question's median is drawn towards the survey's, as if by this many more answers."""
_LEAST_SPREADS = (0.5, 0.5, 0.15)
"""So that where all answers are much alike, a small difference does not look large."""
_SHORT_LETTERS, _SHORT_SHARE = 25, 0.35
"""An answer that is shorter than usual is short if it is under either this length or this share of the usual."""
_COPIED_LETTERS = 60
"""Shorter texts are often the same by chance."""
_COMMON_SHARE, _COMMON_ANSWERS = 0.02, 3
_STOCK_SHARE = 0.25
"""Where this share of the answers are "none" or "thanks", the question is a box for comments."""
_INVITED_STOCK_SHARE = 0.05
"""This share is enough, as are many blanks, if its heading asks for comments."""
_OFFERED_SHARE = 0.3
"""Where this share of the answers are copies, they are options that the questionnaire offered."""
_ECHOED_SHARE, _ECHOED_QUESTION = 0.9, 0.6
_OFF_TOPIC_SPREADS, _OFF_TOPIC_SHARE, _LEAST_FAMILIAR_SPREAD = 3.0, 0.7, 0.06
_MAD_TO_SD = 1.48
_USUAL_FAMILIAR = 0.5


class Fault(IntEnum):
    NONE = 0
    THIN = 1
    OFF_TOPIC = 2
    NON_ANSWER = 3
    ECHO = 4
    COPIED = 5
    MASH = 6


@dataclass(frozen=True, eq=False)
class OpenAnswers:
    """Every answer that is not blank."""

    texts: list[str]
    """The different answers to each question."""
    questions: Ints
    """The question of each of `texts`."""
    wordings: list[str]
    optional: Flags
    """For each question, whether most people left it blank."""
    given: Ints
    """Each answer's place in `texts`."""
    writers: Ints
    """For each answer, a number that all answers of one person share."""


@dataclass(frozen=True, eq=False)
class Quality:
    """For each answer."""

    scores: Floats
    """Higher is poorer. NaN for an honest "nothing", and for a harmless remark in a box for comments."""
    faults: Ints
    copies: Ints
    """How many other people wrote nearly the same long text."""


def judge_text(answers: OpenAnswers, progress: Progress = unwatched) -> Quality:
    words = [plain_words(text) for text in answers.texts]
    phrases = np.array([phrase_of(each) for each in words], int)
    progress(0.3)
    letters = Letters.of(words)
    grams = Grams.of(letters)
    progress(0.5)
    counts = np.bincount(answers.given, minlength=len(words))
    own_words = phrases == Phrase.OWN_WORDS
    measures = _Measures(answers, grams, counts * own_words)
    progress(0.7)
    questions, asked = answers.questions, np.bincount(answers.questions, counts, len(answers.wordings))
    stock = np.bincount(questions, counts * ~own_words, len(asked)) / asked
    invited = np.array([invites_comments(wording) for wording in answers.wordings])
    for_comments = ((stock >= _STOCK_SHARE) | (invited & (answers.optional | (stock >= _INVITED_STOCK_SHARE))))[
        questions
    ]
    comparable = ~for_comments & (measures.weights.sum() >= _FEWEST_ANSWERS)
    common = counts >= np.maximum(_COMMON_SHARE * asked[questions], _COMMON_ANSWERS)
    says_no = np.array([begins_with_no(each) for each in words], bool)
    scores = measures.scores()
    usual_length = measures.usual(letters.lengths)
    short = letters.lengths < np.clip(_SHORT_LETTERS, usual_length * _SHORT_SHARE, usual_length)
    in_sentences = np.minimum(letters.lengths, usual_length) >= _SHORT_LETTERS
    copies = _copies(answers, grams, (letters.lengths >= _COPIED_LETTERS) & ~says_no & ~measures.mostly_the_question)
    progress(0.9)
    evasive = (phrases == Phrase.COURTESY) | (phrases == Phrase.UNSURE)
    faults = np.select(
        [
            own_words & mashed(answers.texts, words, letters, grams.sizes, measures.unseen),
            copies > 0,
            own_words & measures.echoes & ~says_no & (counts <= _STOCK_SHARE * asked[questions]),
            comparable & evasive & ~answers.optional[questions],
            comparable & own_words & ~says_no & in_sentences & measures.off_topic(),
            comparable & own_words & ~says_no & ~common & short & (scores >= POOR),
        ],
        [Fault.MASH, Fault.COPIED, Fault.ECHO, Fault.NON_ANSWER, Fault.OFF_TOPIC, Fault.THIN],
    )
    # Squeezing keeps the order of the harmless answers, and keeps them below the poor ones.
    harmless = np.where(scores > 0, POOR * np.tanh(scores / POOR) * 0.99, scores)
    lowest = np.select([faults >= Fault.ECHO, faults > Fault.NONE], [_PLAINLY_POOR, POOR], -np.inf)
    scores = np.where(faults == Fault.NONE, harmless, np.maximum(scores, lowest))
    scores[(faults == Fault.NONE) & ((phrases == Phrase.NOTHING) | (for_comments & ~own_words))] = np.nan
    return Quality(scores[answers.given], faults[answers.given], copies[answers.given])


class _Measures:
    """For each different answer. `weights` is how many people gave it, or 0 if it is a stock phrase."""

    def __init__(self, answers: OpenAnswers, grams: Grams, weights: Ints) -> None:
        self.weights, self._questions = weights, answers.questions
        self._by_question = np.split(
            np.argsort(answers.questions, kind="stable"),
            np.cumsum(np.bincount(answers.questions, minlength=len(answers.wordings)))[:-1],
        )
        asked = Grams.of(Letters.of([plain_words(wording[-400:]) for wording in answers.wordings]))
        theirs = weights[grams.owners].astype(np.float32)
        others_in_survey = np.bincount(grams.grams, theirs, 2**GRAM_BITS)[grams.grams] - (theirs > 0)
        others, in_question = np.empty(len(theirs)), np.empty(len(theirs), bool)
        ends = np.searchsorted(answers.questions[grams.owners], np.arange(len(answers.wordings) + 1))
        tally, posed = np.zeros(2**GRAM_BITS, np.float32), np.zeros(2**GRAM_BITS, bool)
        for question in range(len(answers.wordings)):
            some = slice(ends[question], ends[question + 1])
            runs = grams.grams[some]
            np.add.at(tally, runs, theirs[some])
            posed[asked.of_text(question)] = True
            others[some], in_question[some] = tally[runs] - (theirs[some] > 0), posed[runs]
            tally[runs], posed[asked.of_text(question)] = 0, False
        sizes, repeated = np.maximum(grams.sizes, 1), grams.total(in_question)
        rarity = np.log((weights.sum() + 2) / (others_in_survey + 1))
        self._said = np.log1p(grams.sizes - repeated)
        self._shared = np.log1p(grams.total(np.log1p(others) * rarity * ~in_question) / 4)
        self._familiar = grams.total((others > 0) | in_question) / sizes
        self.unseen = np.where(grams.sizes > 0, grams.total(others_in_survey == 0) / sizes, 1)
        self.mostly_the_question = repeated >= sizes / 2
        whole_question = repeated >= _ECHOED_QUESTION * np.maximum(asked.sizes[answers.questions], 1)
        self.echoes = (repeated >= _ECHOED_SHARE * sizes) & (whole_question | (repeated >= _COPIED_LETTERS / 2))

    def usual(self, values: Floats) -> Floats:
        """The median in each answer's question."""
        overall = _median(values, self.weights)
        medians = [
            (_median(values[some], self.weights[some]) * (n := self.weights[some].sum()) + overall * _PRIOR_ANSWERS)
            / (n + _PRIOR_ANSWERS)
            for some in self._by_question
        ]
        return np.array(medians)[self._questions]

    def _standardised(self, values: Floats, least_spread: float) -> Floats:
        apart = values - self.usual(values)
        return apart / max(np.sqrt((apart**2 * self.weights).sum() / max(self.weights.sum(), 1)), least_spread)

    def scores(self) -> Floats:
        measures = (-self._said, -self._shared, self.unseen)
        return np.mean([self._standardised(*each) for each in zip(measures, _LEAST_SPREADS, strict=True)], 0)

    def off_topic(self) -> Flags:
        """Only where answers do share their words can one be seen not to."""
        usual = self.usual(self._familiar)
        spread = max(_MAD_TO_SD * _median(np.abs(self._familiar - usual), self.weights), _LEAST_FAMILIAR_SPREAD)
        return (usual >= _USUAL_FAMILIAR) & (
            self._familiar < np.minimum(usual - _OFF_TOPIC_SPREADS * spread, usual * _OFF_TOPIC_SHARE)
        )


def _median(values: Floats, weights: Ints) -> float:
    return float(np.median(np.repeat(values, weights))) if weights.any() else 0.0


def _copies(answers: OpenAnswers, grams: Grams, long: Flags) -> Ints:
    families = text_families(grams, long)
    writers = answers.writers.max() + 1
    written = np.unique((families[answers.given] * writers + answers.writers)[long[answers.given]])
    copies = np.maximum(np.bincount(written // writers, minlength=len(long)) - 1, 0)[families] * long
    questions = answers.questions[answers.given]
    offered = np.bincount(questions, copies[answers.given] > 0) > _OFFERED_SHARE * np.bincount(questions)
    return copies * ~offered[answers.questions]
