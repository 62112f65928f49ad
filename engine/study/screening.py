"""A file with its signs, record by record. Nothing here decides who is removed."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from engine.base.arrays import Flags, Floats, Ints
from engine.base.errors import TooLittleData, UnusableMapping
from engine.base.language import _, listed
from engine.base.progress import Progress, part, unwatched
from engine.base.threads import side_by_side
from engine.detector.model import Model
from engine.detector.scoring import Scores, score
from engine.mapping.fingerprints import basis_of, fingerprints
from engine.mapping.mapping import Grid, Mapping, Role
from engine.mapping.recognition import Prints
from engine.mapping.stems import own_wording
from engine.mapping.survey import Survey, survey_of
from engine.plan.defaults import INATTENTIVE, NO_ANSWERS
from engine.plan.matcher import Matcher
from engine.plan.plan import Action, Condition, Plan
from engine.signs import checks
from engine.signs.detector import probability_sign
from engine.signs.repeats import originals_of
from engine.signs.sign import Respondents, Sign
from engine.signs.sources import signs_of_records, signs_of_respondents
from engine.study.decisions import Decisions
from engine.tables.table import Table

_LONG_NAME = 40
"""A heading longer than this is a question in itself."""


@dataclass(frozen=True, eq=False)
class Screening:
    """A "record" is any data row of the table, numbered from 0. Every array here has one value for each."""

    model: Model
    survey: Survey
    respondents: Respondents
    scores: Scores | None
    """None where there is too little for the detector."""
    record_signs: dict[str, Sign]
    respondent_signs: dict[str, Sign]
    unscorable: str
    """The detector's message, if there is too little for it."""
    _known: dict[Condition, Flags] = field(default_factory=dict)
    _prints: list[Prints] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.table)

    @property
    def table(self) -> Table:
        return self.respondents.table

    @property
    def mapping(self) -> Mapping:
        return self.respondents.mapping

    @cached_property
    def signs(self) -> dict[str, Sign]:
        return self.record_signs | self.respondent_signs

    def values(self, key: str) -> Floats:
        """A sign's, or NaN throughout if the file lacks it."""
        return self.signs[key].value if key in self.signs else np.full(len(self), np.nan)

    @cached_property
    def probability(self) -> Floats:
        return self.values("probability")

    @cached_property
    def score_places(self) -> Ints:
        """Each record's place in the detector's `Scores`, or -1."""
        scored = ~np.isnan(self.probability)
        return np.where(scored, np.cumsum(scored) - 1, -1)

    def matcher(self, decisions: Decisions) -> Matcher:
        return Matcher(self.table, self.mapping, self.signs, decisions.accepted, self._known)

    def suits(self, decisions: Decisions) -> bool:
        """False if they leave out other records than were left out for scoring, which must then be done again."""
        matcher = replace(self.matcher(decisions), signs=self.record_signs)
        return np.array_equal(_respondent_records(decisions.plan, matcher), self.respondents.records)

    def with_checks_of(self, mapping: Mapping) -> Screening:
        """For a mapping that differs only in its checks. They are no part of any score."""
        everyone, records = _survey_of_all(self.table, mapping), self.respondents.records

        def checked(survey: Survey, rows: Ints) -> Survey:
            answered, failed = everyone.checks_answered[rows], everyone.checks_failed[rows]
            return replace(survey, checks_answered=answered, checks_failed=failed)

        if scores := self.scores:
            inputs = replace(scores.inputs, survey=checked(scores.inputs.survey, records[scores.inputs.people]))
            scores = replace(scores, inputs=inputs)
        survey = checked(self.respondents.survey, records)
        respondents = replace(self.respondents, mapping=mapping, survey=survey)
        signs = {key: sign for key, sign in self.respondent_signs.items() if key not in checks.KEYS}
        signs |= {sign.key: sign for sign in checks.respondent_signs(respondents)}
        return replace(self, survey=everyone, respondents=respondents, scores=scores, respondent_signs=signs)

    @cached_property
    def item_columns(self) -> list[int]:
        return self.mapping.columns(Role.ITEM)

    @cached_property
    def item_names(self) -> list[str]:
        return [self.table.names[position] for position in self.item_columns]

    def grid_of(self, item: int) -> Grid:
        return self.mapping.grid_of(self.item_columns[item])

    def wording(self, position: int) -> str:
        """A column's name and its own words, without the question above its grid."""
        name, label = self.table.names[position], self.table.labels[position]
        if label and label != name:
            return f"{name}: {own_wording(label)}"
        return own_wording(name) if len(name) > _LONG_NAME else name

    def fingerprints(self, progress: Progress = unwatched) -> Prints:
        """They are kept, since recovery saves often."""
        if not self._prints:
            self._prints.append(fingerprints(self.table, basis_of(self.mapping), progress))
        return self._prints[0]


def screen(
    table: Table,
    mapping: Mapping,
    model: Model,
    decisions: Decisions,
    progress: Progress = unwatched,
    saved_probabilities: tuple[float, ...] = (),
) -> Screening:
    """Records that the plan leaves out, by the file's marks or its columns, have no part in anyone's score.

    A study's `saved_probabilities` stand, to the last digit, whatever machine or version this is.
    """
    if not len(table):
        message = _("“{file}” has headings, but no rows under them. Download the export again.")
        raise TooLittleData(message.format(file=table.path.name))
    everyone = _survey_of_all(table, mapping, part(progress, 0, 0.12))
    record_signs = signs_of_records(table, mapping)
    records = _respondent_records(decisions.plan, Matcher(table, mapping, record_signs, decisions.accepted))
    survey = everyone if len(records) == len(table) else everyone.people(records)
    answered = record_signs["answered"].value[records].astype(int)
    arrival = decisions.history.of(table)["arrival"][records]
    respondents = Respondents(table, mapping, records, survey, answered, arrival, originals_of(table, mapping, records))
    scored, signs = side_by_side(
        partial(_scores_or_why_not, respondents, model),
        partial(signs_of_respondents, respondents),
        part(progress, 0.15, 1),
    )
    scores, unscorable = scored
    if scores:
        if len(saved_probabilities) == len(scores.probability):
            scores = replace(scores, probability=np.array(saved_probabilities))
        signs["probability"] = probability_sign(respondents, scores)
    screening = Screening(model, everyone, respondents, scores, record_signs, signs, unscorable)
    if unscorable and not _other_rules_can_clean(screening, decisions):
        raise TooLittleData(_("“{file}” cannot be screened. {cause}").format(file=table.path.name, cause=unscorable))
    return screening


def _scores_or_why_not(respondents: Respondents, model: Model, progress: Progress) -> tuple[Scores | None, str]:
    try:
        return _score_once_each(respondents.survey, respondents.originals, model, progress), ""
    except TooLittleData as error:
        return None, str(error)


def _score_once_each(survey: Survey, originals: Ints, model: Model, progress: Progress) -> Scores:
    """A calibrated model would take repeated records for a flood of copies, and remove their originals too."""
    firsts = np.flatnonzero(originals == np.arange(len(originals)))
    if len(firsts) == len(originals) or not model.calibration:
        return score(survey, model, progress)
    scores = score(survey.people(firsts), model, progress)
    return replace(scores, inputs=replace(scores.inputs, people=firsts[scores.inputs.people]))


def refuse_missing_columns(plan: Plan, table: Table, mapping: Mapping) -> None:
    """A plan from another file must not quietly skip one of its rules."""
    matcher = Matcher(table, mapping, {})
    for rule in plan.rules:
        missing = [c.column for c in rule.conditions if c.column and not matcher.has_subject(c)]
        if missing and rule.action != Action.OFF:
            message = _("The plan does not fit “{file}”: its rule “{rule}” needs {columns}, which the file lacks.")
            columns = listed(list(dict.fromkeys(missing)))
            raise UnusableMapping(message.format(file=table.path.name, rule=rule.key, columns=columns))


def _survey_of_all(table: Table, mapping: Mapping, progress: Progress = unwatched) -> Survey:
    unmarked = tuple(replace(rule, enabled=False) for rule in mapping.rules)
    return survey_of(table, replace(mapping, rules=unmarked), progress)[0]


def _respondent_records(plan: Plan, matcher: Matcher) -> Ints:
    left_out = [matcher.meeting(rule) for rule in plan.rules if rule.action == Action.LEAVE_OUT]
    return np.flatnonzero(~np.any([np.zeros(len(matcher.table), bool), *left_out], 0))


def _other_rules_can_clean(screening: Screening, decisions: Decisions) -> bool:
    """Not if the detector is all that the plan removes by, or if nothing shows the file to be a survey."""
    others = [rule for rule in decisions.plan.rules if rule.action != Action.OFF and rule.key != INATTENTIVE]
    if all(rule.action == Action.LEAVE_OUT for rule in others):
        return False
    matcher = screening.matcher(decisions)
    is_survey = bool(screening.item_columns or screening.mapping.platform)
    return is_survey or any(matcher.applies(rule) for rule in others if rule.key != NO_ANSWERS)
