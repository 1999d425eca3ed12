"""Which of a question's topics each statement of a text is about, following pronouns and unstated subjects."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from nuqta.answers.layout import Flags, Indices, may_be_verb
from nuqta.text.language import Gender, Pointer, Role
from nuqta.text.passage import Passage
from nuqta.text.tokens import Token

_ARABIC_VERB = re.compile("[وف]?[يت][^ال].{1,5}")
_PLACES = {Pointer.FIRST: 0, Pointer.SECOND: 1, Pointer.THIRD: 2, Pointer.LAST: -1}


class Mentions(NamedTuple):
    """For each term of a text."""

    topic: Indices  # the one that it names, or -1
    is_exact: Flags  # else it only shares the name's root
    in_name: Flags  # it is any word of a topic's name


@dataclass(frozen=True, slots=True, eq=False)
class Subjects:
    """For each term of a text."""

    owners: Indices  # a bit for each topic that its statement is about; 0 where the text has named none
    statements: Indices
    points: Flags  # it only names or points to a topic, and says nothing of it
    names: Flags  # it names its statement's topic
    contrasted: int  # a bit for each topic that is set against another: "faster than sound", "but a queue is not"


def find_subjects(passage: Passage, parts: Indices, mentions: Mentions, genders: Sequence[Gender | None]) -> Subjects:
    statements = _statements(passage, parts, mentions)
    pointers = _pointers(passage, statements)
    points = mentions.in_name & (mentions.topic < 0)
    owners, numbers = np.zeros_like(parts), np.zeros_like(parts)
    order: list[int] = []  # of the topics, as this text last named them
    subjects: list[int | None] = []
    current = waiting = contrasted = 0
    for number, terms in enumerate(statements):
        is_headed = number > 0 and bool(points[statements[number - 1]].all()) and not waiting
        subjects.append(subject := _subject(passage, terms, mentions, is_headed=is_headed))
        pointer, pointing = pointers.get(number, (None, []))
        others = {int(mentions.topic[i]) for i in terms if mentions.is_exact[i]} - {-1}
        if subject is not None:
            topic = int(mentions.topic[subject])
            points[[i for i in terms if mentions.topic[i] == topic and (mentions.is_exact[i] or i == subject)]] = True
            order = [*(other for other in order if other != topic), topic]
            current = 1 << topic | waiting  # "worms and viruses are…"
            others.discard(topic)
            contrasted |= (len(order) > 1 and any(t.role is Role.BUT for t in passage.lead_in(terms[0]))) << topic
        contrasted |= sum(1 << other for other in others if any(_compares(passage, i, mentions, other) for i in terms))
        if pointer and (subject is None or pointer is Pointer.ALL):
            points[pointing] = True
            current = _pointed_to(pointer, current, order if len(order) == len(genders) else range(len(genders)))
        elif subject is None and len(others) == 1 and len(genders) == 2 and not current and contrasted:
            current = 0b11 ^ 1 << min(others)  # "unlike a stack, it…"
        elif (
            subject is None and current.bit_count() == 1 and not is_headed and any(s is not None for s in subjects[-2:])
        ):
            current = _agreeing(_opening(passage, terms[0]), current, order, genders)
        owners[terms], numbers[terms] = current, number
        is_listed = number + 1 < len(statements) and _is_listed(passage, statements[number + 1][0])
        waiting = current if subject is not None and points[terms[-1]] and is_listed and _is_bare(terms, points) else 0
    _look_back(passage, statements, subjects, owners, points)
    return Subjects(
        owners, numbers, points, np.isin(range(len(parts)), [s for s in subjects if s is not None]), contrasted
    )


def _statements(passage: Passage, parts: Indices, mentions: Mentions) -> list[list[int]]:
    """The segments, split again where a pupil starts on another topic with no punctuation."""
    segments = [list(terms) for _, terms in groupby(range(len(parts)), key=parts.__getitem__)]
    is_name = (mentions.topic >= 0) | mentions.in_name
    # A topic that opens a statement of its own, and not one shared with another, needs no second start.
    treated = {
        mentions.topic[subject]
        for before, terms in zip([[], *segments], segments, strict=False)
        if (subject := _subject(passage, terms, mentions)) is not None
        and (~is_name[terms[0] : subject]).sum() <= _has_verb_first(passage, terms[0])
        and not (before and is_name[before].all() and _is_listed(passage, terms[0]))
        and not (is_name[terms].all() and terms[-1] + 1 < len(parts) and _is_listed(passage, terms[-1] + 1))
    }
    statements, current = [], -1
    for terms in segments:
        start = terms[0]
        for index in terms:
            if (topic := int(mentions.topic[index])) < 0 or not mentions.is_exact[index]:
                continue
            first = index - _lead(index, terms, mentions)
            is_fresh = topic not in treated and current not in (-1, topic) and not is_name[index : terms[-1] + 1].all()
            if (
                not is_name[start:first].all()
                and is_name[first : terms[-1] + 1].all()
                and _is_heading(passage, first, terms[-1])
            ):
                statements.append(list(range(start, first)))
                start, current = first, topic
            elif is_fresh and not is_name[start:first].all() and (first := _fresh_start(passage, first, index)) > start:
                statements.append(list(range(start, first)))
                start, current = first, topic
                treated.add(topic)
            elif current < 0 or (~is_name[start:index]).sum() <= 1:
                current = topic
        statements.append(list(range(start, terms[-1] + 1)))
    return statements


def _is_heading(passage: Passage, first: int, last: int) -> bool:
    """A name and a colon, run on from the line before."""
    has_colon = last + 1 < len(passage.terms) and any(":" in token.gap for token in passage.lead_in(last + 1))
    return has_colon and len(passage.lead_in(first)) == 1


def _has_verb_first(passage: Passage, index: int) -> bool:
    return may_be_verb(passage.terms[index])


def _fresh_start(passage: Passage, first: int, last: int) -> int:
    """Where the statement starts if a name in mid-sentence is its subject, else -1."""
    if _has_relative(passage, last):
        return first
    *link, own = passage.lead_in(first)
    if _is_aside(passage, first) or any(token.word.folded not in own.word.language.articles for token in link):
        return -1
    return first - bool(_ARABIC_VERB.fullmatch(passage.terms[first - 1].token.text))


def _has_relative(passage: Passage, index: int) -> bool:
    """As in "unlike a queue, which removes…"."""
    after = passage.tokens[passage.terms[index].last + 1 :][:1]
    return any(token.word.folded in token.word.language.relatives for token in after)


def _subject(passage: Passage, terms: list[int], mentions: Mentions, *, is_headed: bool = False) -> int | None:
    """A statement's first mention of a topic. Under a heading, or after a pronoun, only one that opens it."""
    named = [
        index
        for index in terms
        if mentions.topic[index] >= 0
        and (_has_relative(passage, index) or not _is_aside(passage, index - _lead(index, terms, mentions)))
    ]
    # An Arabic broken plural shares only the root of its name.
    by_root = [i for i in named if i <= terms[0] + 1 and not is_headed and passage.terms[i].word.language.code == "ar"]
    exact = [index for index in named if mentions.is_exact[index]]
    subject = exact[0] if exact and (not by_root or exact[0] <= by_root[0] + 1) else next(iter(by_root), None)
    follows = terms[0] > 0 and any(_is_pronoun(token) for token in passage.lead_in(terms[0]))
    if is_headed and subject is not None:  # "Leaf: a node of a tree"
        follows |= not any(token.starts_sentence for token in passage.lead_in(terms[0]))
        return None if follows else subject
    return None if follows and subject != terms[0] else subject


def _compares(passage: Passage, index: int, mentions: Mentions, topic: int) -> bool:
    return mentions.topic[index] == topic and _is_aside(passage, index - int(index > 0 and mentions.in_name[index - 1]))


def _lead(index: int, terms: list[int], mentions: Mentions) -> int:
    """How many words of the name stand before this one."""
    first = index
    while first > terms[0] and mentions.in_name[first - 1] and mentions.topic[first - 1] in (-1, mentions.topic[index]):
        first -= 1
    return index - first


def _opening(passage: Passage, index: int) -> list[Token]:
    tokens = passage.lead_in(index)
    return [token for token in tokens if token.clause == tokens[-1].clause]


def _is_pronoun(token: Token) -> bool:
    return token.word.folded in ("it", "they") or (
        token.role is not Role.CONTENT and token.word.language.subject_gender(token.text) is not None
    )


def _is_aside(passage: Passage, index: int) -> bool:
    """Whether a name follows "than", "unlike", "not in" or a comparative, so that it is not the subject."""
    *link, own = passage.lead_in(index)
    before = passage.terms[index - 1].token if index and passage.terms[index - 1].token.clause == own.clause else None
    unlike = own.word.language.unlike
    if any(token.word.folded in unlike for token in link) or (own.negated and len(link) > 1):
        return True
    if not before or own.has_attached_and or any(token.role is Role.AND for token in link):
        return False
    compares = bool(before.word.pole) and any(token.word.folded in ("من", "que", "qu") for token in link)
    return compares or not unlike.isdisjoint(before.word.readings)


def _is_listed(passage: Passage, index: int) -> bool:
    tokens = passage.lead_in(index)
    return any(t.role is Role.AND or t.has_attached_and or t.gap.strip() in (",", "،") for t in tokens)


def _is_bare(terms: list[int], points: Flags) -> bool:
    """A name alone, or after one word such as an Arabic verb or "between"."""
    return bool((~points[terms]).sum() <= 1 and len(terms) - int(points[terms].sum()) <= (terms[0] == 0))


def _pointers(passage: Passage, statements: list[list[int]]) -> dict[int, tuple[Pointer, list[int]]]:
    """By statement: the phrase such as "the latter" that opens it, and that phrase's terms."""
    firsts = [passage.terms[terms[0]].first for terms in statements]
    found = {}
    for pointer in Pointer:
        for span in passage.find(lambda language, pointer=pointer: language.pointers[pointer]):  # type: ignore[misc]
            number = min(int(np.searchsorted(firsts, span.start)), len(firsts) - 1)
            if number < 0:
                continue
            own = passage.tokens[span.start].clause == passage.terms[statements[number][0]].token.clause
            if own and span.start <= firsts[number] <= span.stop + 2:
                found[number] = (pointer, [i for i in statements[number] if passage.terms[i].first in span])
            elif pointer is Pointer.ALL:
                found[number - (firsts[number] > span.start and number > 0)] = (pointer, [])
    if len({pointer for pointer, _ in found.values()} - {Pointer.ALL}) == 1:  # "the first item is…" points nowhere
        return {
            number: (pointer, terms)
            for number, (pointer, terms) in found.items()
            if not any(passage.terms[i].word.pole or passage.terms[i].quantity for i in terms)
            or pointer is Pointer.OTHER
        }
    return found


def _pointed_to(pointer: Pointer, current: int, order: Sequence[int]) -> int:
    everything = (1 << len(order)) - 1
    if pointer is Pointer.ALL:
        return everything
    if pointer is Pointer.OTHER:
        return everything ^ current if current.bit_count() == 1 else current
    return 1 << order[min(_PLACES[pointer], len(order) - 1)]


def _agreeing(opening: list[Token], current: int, order: list[int], genders: Sequence[Gender | None]) -> int:
    """A pronoun continues the last topic, unless only an earlier one has its gender."""
    gender = next(filter(None, (token.word.language.subject_gender(token.text) for token in opening)), None)
    own = genders[current.bit_length() - 1]
    fitting = [t for t in order if 1 << t != current and genders[t] in (gender, None)]
    if gender is None or own is gender or not fitting:
        return current
    if own is None:  # its gender does not show, so either may be meant
        return current | 1 << fitting[-1] if genders[fitting[-1]] is gender else current
    return 1 << fitting[-1]


def _look_back(
    passage: Passage, statements: list[list[int]], subjects: list[int | None], owners: Indices, points: Flags
) -> None:
    """A name that ends its statement may own those before it too: "water and minerals go through the xylem"."""
    names_last = False  # whether the text has shown that habit
    for number, (terms, subject) in enumerate(zip(statements, subjects, strict=True)):
        if subject is None:
            continue
        is_last = bool(points[subject : terms[-1] + 1].all())
        following = passage.lead_in(terms[-1] + 1) if terms[-1] + 1 < len(owners) else []
        is_tag = points[terms].all() and (
            not following or any(token.starts_sentence or ")" in token.gap for token in following)
        )
        at = number
        while is_last and (is_tag or not points[terms].all()) and at and subjects[at - 1] is None:
            link = passage.lead_in(statements[at][0])
            if (
                any(token.starts_sentence or token.role is Role.BUT for token in link)
                or points[statements[at - 1]].any()
            ):
                break
            at -= 1
            owners[statements[at]] = owners[terms[0]] | (
                0 if is_tag or (names_last and not any(t.follows_pause for t in link)) else owners[statements[at]]
            )
        names_last = is_last and (is_tag or not points[terms].all())
