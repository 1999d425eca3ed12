"""The sentences of feedback. Each language fills these in, in a module of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from nuqta.exam import Reason


class Sentence(NamedTuple):
    """A comment may quote the reference. A hint quotes only the question and the pupil."""

    comment: str
    hint: str


@dataclass(frozen=True, slots=True)
class Wording:
    """`{said}` is the pupil's words, `{wanted}` the reference's, and `{topic}` the question's."""

    quotes: str
    comma: str
    last_and: str
    and_more: str
    # How the mark went.
    full: str
    most: str
    some: str
    none: str
    # With full marks.
    well_found: str
    keep_going: str
    # With marks lost.
    of_the_whole: Mapping[Reason, str]  # stand in place of how the mark went
    wrong_fact: Sentence
    denied: Sentence
    interchanged: Sentence
    wrong_order: Sentence
    missed_topic: Sentence
    missed: Sentence
    missed_any: Sentence  # where only some of the ideas are needed
    expected: Sentence  # where nothing was right
    imprecise: Sentence
    irrelevant: Sentence
    has_all: str
    ask_teacher: str
