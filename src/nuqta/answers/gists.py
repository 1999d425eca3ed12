"""What an answer says, without how it says it. Answers with one gist form a group, and one mark serves them all.

The encoder finds a rival as near as a synonym (Rabat and Fez, heart and lungs), so it has no say here: two answers
must have the same content words, numbers and negations.
"""

from collections.abc import Hashable
from itertools import groupby, pairwise

import numpy as np

from nuqta.answers.comparison import Comparison, best
from nuqta.answers.key import Key
from nuqta.answers.layout import directions, is_category, is_joined, is_short, segments
from nuqta.answers.matching import MISSPELT
from nuqta.answers.rules.verdict import Verdict
from nuqta.text.language import Role
from nuqta.text.passage import Passage, Term
from nuqta.text.spelling import plain_form

Gist = Hashable
_LOGIC = (Role.NOT, Role.WITHOUT, Role.OR)


def gist_of(passage: Passage, key: Key, comparison: Comparison | None, verdict: Verdict) -> Gist:
    if not passage.terms or not comparison:
        return verdict.reason, passage.key
    reference, terms = comparison.reference, passage.terms
    is_plain = ~reference.names & (not reference.fact or not reference.fact.is_name)
    strengths = comparison.matches * is_plain[:, None]
    kept, towards = _kept(key, comparison), directions(passage)
    said: list[Hashable] = []
    for index in kept:
        term = terms[index]
        if term.quantity:
            word: Hashable = term.quantity.identity
        elif term.word.language.code != "ar" and best(strengths[:, index], axis=0) >= MISSPELT:
            word = reference.passage.terms[int(strengths[:, index].argmax())].word.stem
        else:
            word = plain_form(term.word)
        topic = int(comparison.attribution.subjects.owners[index]) if comparison.attribution.subjects else 0
        is_agent = index != kept[0] and any(
            t.word.folded in t.word.language.passive_agent for t in passage.lead_in(index)
        )
        direction = int(towards[index]) if index != kept[0] and not term.quantity else 0
        said.append((word, term.token.negated, topic, is_agent, direction))
    logic = sorted(token.role.value for token in passage.tokens if token.role in _LOGIC)
    return verdict.reason, verdict.floor, verdict.ceiling, tuple(logic), _in_any_order(comparison, kept, said)


def _kept(key: Key, comparison: Comparison) -> list[int]:
    """Leave out light words and titles, and the question's words where they only restate it."""
    reference, terms, new = comparison.reference, comparison.answer.terms, comparison.new
    restating = len(terms) if reference.fact else int(new.argmax()) if new.any() else 0
    rivals = _rivals_in(key.question.passage)
    is_rival = best(comparison.in_question[rivals], axis=0) > 0
    # Where the reference has a subject, or the question sets a scene, another subject is another answer.
    lead = reference.given & (np.cumsum(~reference.given) == 0)
    if not reference.fact and (lead.any() or not is_short(key.question.passage)):
        is_rival |= best(comparison.matches[lead], axis=0) == 0
    kept = []
    for index, term in enumerate(terms):
        restates = not new[index] and index < restating and not is_rival[index]
        is_slight = _is_slight(term, index) and comparison.extra[index] and new.sum() > 1
        if not (
            restates
            or is_slight
            or (comparison.attribution.subjects and comparison.attribution.subjects.points[index] and new.any())
        ):
            kept.append(index)
    return kept


def _is_slight(term: Term, index: int) -> bool:
    return (term.word.is_light and not (index and term.token.text.istitle())) or is_category(term)


def _rivals_in(question: Passage) -> list[int]:
    """The question's terms that a pupil could mix up: listed ones, and its numbers or names if it has several."""
    terms = question.terms
    listed = [
        row
        for at, pair in enumerate(pairwise(terms))
        if any(is_joined(question, *pair, role) for role in (Role.AND, Role.OR))
        for row in (at, at + 1)
    ]
    numbers = [row for row, term in enumerate(terms) if term.quantity]
    names = [row for row, term in enumerate(terms) if term.first and term.token.text[0].isupper()]
    return listed + numbers * (len(numbers) > 1) + names * (len(set(names) - {row + 1 for row in names}) > 1)


def _in_any_order(comparison: Comparison, kept: list[int], said: list[Hashable]) -> Hashable:
    """The items of a list and the topics of a comparison may come in any order, unless one is asked for."""
    reference = comparison.reference
    if not (reference.ideas.is_list or reference.topics) or comparison.key.question.passage.has(
        lambda language: language.asks_order
    ):
        return tuple(said)
    parts = (
        comparison.attribution.subjects.statements if comparison.attribution.subjects else segments(comparison.answer)
    )
    items = groupby(zip(parts[kept].tolist(), said, strict=True), key=lambda pair: pair[0])
    return frozenset(tuple(word for _, word in item) for _, item in items)
