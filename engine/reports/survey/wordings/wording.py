"""What a source of signs says about itself. Each module here has `wordings() -> dict[str, Wording]`, by sign."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.base.arrays import Ints
from engine.signs.sign import Sign
from engine.study.screening import Screening


class Measure(Enum):
    YES_NO = auto()
    COUNT = auto()
    SECONDS = auto()
    SHARE = auto()


class Sentence(NamedTuple):
    topic: str
    """A stable key. A person's reasons have one sentence on each topic."""
    text: str
    """A fact about the person, in lower case, that holds whichever rule asks for it and can go to their vendor."""


@dataclass(frozen=True)
class Wording:
    subject: str
    """For a rule's setting: what is measured or, for a yes or no, what is true of the record."""
    measure: Measure
    sentences: Callable[[Screening, Sign, Ints], list[list[Sentence]]]
    """For each of some records."""
    question: Callable[[Screening, Sign], str] | None = None
    """About its premise. Yes lets the sign count."""
    column: str = ""
    """If exports have its value, under this heading."""
    phrase: str = ""
    """A rule's setting, around an {amount} such as "under 2 s". Without one, the amount follows the subject."""
