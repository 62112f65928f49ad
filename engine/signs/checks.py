"""The survey's own attention checks. Only those whose right answers are certain, or confirmed, count."""

import numpy as np

from engine.base.progress import Progress, unwatched
from engine.mapping.mapping import Mapping, Role
from engine.signs.sign import Respondents, Sign

KEYS = ("checks_failed", "checks_failed_share")


def counts(mapping: Mapping, position: int) -> bool:
    field = mapping.fields[position]
    return bool(field.right) and (mapping.checks_confirmed or not field.doubt)


def unsettled_checks(mapping: Mapping) -> list[int]:
    """The columns to ask the user about."""
    checks = [] if mapping.checks_confirmed else mapping.columns(Role.CHECK)
    return [position for position in checks if mapping.fields[position].doubt]


def respondent_signs(respondents: Respondents, progress: Progress = unwatched) -> list[Sign]:
    mapping, survey = respondents.mapping, respondents.survey
    checks = mapping.columns(Role.CHECK)
    if not checks:
        return []
    counted = [number for number, position in enumerate(checks) if counts(mapping, position)]
    answered = respondents.by_record(survey.checks_answered[:, counted].sum(1))
    failed = respondents.by_record(survey.checks_failed[:, counted].sum(1))
    facts = {"answered": answered, "failed": failed}
    share = failed / np.where(answered > 0, answered, np.nan)
    return [Sign("checks_failed", failed, facts), Sign("checks_failed_share", share, facts)]
