"""Words that stand for a topic: "the latter", "both", pronouns. A set of topics is an int with a bit for each."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from nuqta.answers.topics.mentions import Topic
from nuqta.text.language import Pointer
from nuqta.text.passage import Passage

_PLACES = {Pointer.FIRST: 0, Pointer.SECOND: 1, Pointer.THIRD: 2, Pointer.LAST: -1}
_MOST_SMALL_WORDS = 2  # between a pointer and the first term of its statement


class Pointing(NamedTuple):
    pointer: Pointer
    terms: list[int]


def find_pointers(passage: Passage, statements: Sequence[range]) -> dict[int, Pointing]:
    """By statement: the pointer that opens it, or a "both" anywhere in it."""
    firsts = [passage.terms[terms.start].first for terms in statements]
    found = {}
    for pointer, span in _spans(passage) if statements else ():
        number = min(bisect_left(firsts, span.start), len(firsts) - 1)
        is_in_clause = passage.tokens[span.start].clause == passage.tokens[firsts[number]].clause
        if is_in_clause and span.start <= firsts[number] <= span.stop + _MOST_SMALL_WORDS:
            found[number] = Pointing(pointer, [i for i in statements[number] if passage.terms[i].first in span])
        elif pointer is Pointer.ALL:
            found[number - (firsts[number] > span.start and number > 0)] = Pointing(pointer, [])
    if len({pointing.pointer for pointing in found.values()} - {Pointer.ALL}) != 1:
        return found
    # With no "the second" to answer it, "the first" is more likely the first item.
    return {number: pointing for number, pointing in found.items() if not _may_be_content(passage, pointing)}


def _spans(passage: Passage) -> list[tuple[Pointer, range]]:
    def spans_of(pointer: Pointer) -> list[range]:
        return list(passage.find(lambda language: language.pointers[pointer]))

    return [(pointer, span) for pointer in Pointer for span in spans_of(pointer)]


def _may_be_content(passage: Passage, pointing: Pointing) -> bool:
    terms = [passage.terms[index] for index in pointing.terms]
    return pointing.pointer is not Pointer.OTHER and any(term.word.pole or term.quantity for term in terms)


def pointed_to(pointer: Pointer, current: int, order: Sequence[int]) -> int:
    """`order` has every topic, as they were last named."""
    everything = (1 << len(order)) - 1
    if pointer is Pointer.ALL:
        return everything
    if pointer is Pointer.OTHER:
        return everything ^ current if current.bit_count() == 1 else current
    return 1 << order[min(_PLACES[pointer], len(order) - 1)]


def continued(passage: Passage, first: int, current: int, order: Sequence[int], topics: Sequence[Topic]) -> int:
    """A pronoun or an unstated subject continues the current topic, unless only an earlier one has its gender."""
    lead_in = passage.lead_in(first)
    opening = (token for token in lead_in if token.clause == lead_in[-1].clause)
    gender = next(filter(None, (token.word.language.subject_gender(token.text) for token in opening)), None)
    own = topics[current.bit_length() - 1].gender
    fitting = [other for other in order if 1 << other != current and topics[other].gender in (gender, None)]
    if gender is None or own is gender or not fitting:
        return current
    if own is None:  # its gender does not show, so either may be meant
        return current | 1 << fitting[-1] if topics[fitting[-1]].gender is gender else current
    return 1 << fitting[-1]
