"""Where an answer uses the reference's words and says something else: a negation, an opposite, a wrong number or name.

Each function returns the reference's terms that the answer contradicts.
"""

import numpy as np

from nuqta.answers.comparison import Comparison, best
from nuqta.answers.layout import Flags, is_category
from nuqta.answers.matching import MISSPELT
from nuqta.text.language import Role
from nuqta.text.passage import Passage, Term
from nuqta.text.quantities import Kind

_REFUSAL_REACH = 3  # terms


def negated_terms(comparison: Comparison) -> Flags:
    """Terms that the answer has, but only with the other polarity."""
    reference, answer = comparison.reference, comparison.answer
    ours = _negated(reference.passage, reference.given)
    theirs = _negated(answer, ~comparison.new)
    if not ours.any() and not theirs.any():
        return np.zeros_like(ours)
    matched = comparison.matches > 0
    unclear = _after_refusal(reference.passage)[:, None] | _after_refusal(answer)
    agrees = (matched & ((ours[:, None] == theirs) | unclear)).any(axis=1)
    agrees = (reference.repeats & agrees).any(axis=1)
    flipped: Flags = matched.any(axis=1) & ~agrees & ~reference.given
    # Where both texts negate something, they may differ only in how far the negator reaches.
    return flipped & (
        ours.any() != theirs.any() or not (matched & ours[:, None] & theirs).any() and reference.fact is not None
    )


def _negated(passage: Passage, given: Flags) -> Flags:
    """A negator that reaches only the question's words denies its whole clause: "Fez was not the capital"."""
    negated = np.array([term.token.negated for term in passage.terms], dtype=np.bool_)
    clauses = _clauses(passage)
    for at, token in enumerate(passage.tokens):
        if (
            token.role is Role.NOT
            and not token.has_attached_and
            and (not at or passage.tokens[at - 1].role is not Role.AND)
        ):
            in_clause = clauses == token.clause
            if not (in_clause & negated & ~given).any():
                negated |= in_clause
    return negated


def _clauses(passage: Passage) -> np.ndarray[tuple[int], np.dtype[np.intp]]:
    return np.array([term.token.clause for term in passage.terms], dtype=np.intp)


def _after_refusal(passage: Passage) -> Flags:
    after = np.zeros(len(passage.terms), dtype=np.bool_)
    for index, term in enumerate(passage.terms):
        if not term.word.language.refusals.isdisjoint(term.word.forms):
            after[index + 1 : index + 1 + _REFUSAL_REACH] = True
    return after


def opposed_terms(comparison: Comparison) -> Flags:
    """Terms that the answer lacks, and whose opposite it has more often than the reference does."""
    ours, theirs = comparison.reference.passage.terms, comparison.answer.terms
    our_poles, their_poles = [_pole(term) for term in ours], [_pole(term) for term in theirs]
    opposed = [
        pole is not None
        and pole not in their_poles
        and their_poles.count(_opposite(pole)) > our_poles.count(_opposite(pole))
        for pole in our_poles
    ]
    return np.array(opposed, dtype=np.bool_)


def _pole(term: Term) -> str | None:
    pole = term.word.pole
    return _opposite(pole) if pole and term.token.negated else pole


def _opposite(pole: str) -> str:
    return ("-" if pole[0] == "+" else "+") + pole[1:]


def rival_numbers(comparison: Comparison, row: int) -> list[int]:
    """The answer's own numbers that could stand where the reference's does."""
    ours = comparison.reference.passage.terms[row].quantity
    rivals = []
    for column, term in enumerate(comparison.answer.terms):
        theirs = term.quantity
        if ours and theirs and comparison.extra[column] and not term.token.negated:
            other_precision = {ours.kind, theirs.kind} == {Kind.YEAR, Kind.CENTURY} and not ours.fits(theirs)
            if ours.is_comparable(theirs) or other_precision:
                rivals.append(column)
    return rivals


def wrong_numbers(comparison: Comparison) -> Flags:
    reference, answer = comparison.reference, comparison.answer
    wrong = np.zeros_like(reference.given)
    for row, term in enumerate(reference.passage.terms):
        if term.quantity and not reference.given[row] and not comparison.found[row]:
            is_asked = bool(reference.fact and row in reference.fact.terms)
            wrong[row] = any(
                is_asked or _is_same_sort(term, answer.terms[column]) or _shared_neighbours(comparison, row, column)
                for column in rival_numbers(comparison, row)
            )
    return wrong


def _is_same_sort(ours: Term, theirs: Term) -> bool:
    a, b = ours.quantity, theirs.quantity
    return bool(a and b and a.kind is b.kind and (a.is_date or (a.unit is not None and a.unit == b.unit)))


def _shared_neighbours(comparison: Comparison, row: int, column: int) -> int:
    matches = comparison.matches
    rows, columns = matches.shape
    before = row > 0 and column > 0 and matches[row - 1, column - 1] >= MISSPELT
    after = row + 1 < rows and column + 1 < columns and matches[row + 1, column + 1] >= MISSPELT
    return int(before) + int(after)


def replaced_terms(comparison: Comparison) -> Flags:
    """Runs of missing terms where the answer has other words between the very same neighbours."""
    reference, matches = comparison.reference, comparison.matches >= MISSPELT
    rows, columns = matches.shape
    missing = (comparison.found == 0) & ~reference.given
    foreign = comparison.extra & ~np.array(
        [term.token.negated or is_category(term) for term in comparison.answer.terms], dtype=np.bool_
    )
    replaced = np.zeros_like(missing)
    for start, end in runs(missing):
        for their_start, their_end in runs(foreign):
            opens = (start == 0 and their_start == 0) or (
                start > 0 and their_start > 0 and matches[start - 1, their_start - 1]
            )
            closes = (end == rows and their_end == columns) or (
                end < rows and their_end < columns and matches[end, their_end]
            )
            if opens and closes and end - start < rows:
                replaced[start:end] = True
    return replaced


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The start and end of each stretch of set flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def is_hedged(comparison: Comparison) -> bool:
    """The right fact, offered beside others for the marker to choose from."""
    fact, answer = comparison.reference.fact, comparison.answer
    if not fact:
        return False
    right = best(comparison.matches[fact.terms], axis=0) > 0
    offered = comparison.extra & ~np.array(
        [term.token.negated or is_category(term) for term in answer.terms], dtype=np.bool_
    )
    if fact.is_number:
        offered &= np.isin(np.arange(len(offered)), [c for row in fact.terms for c in rival_numbers(comparison, row)])
    if not right.any() or not offered.any() or (fact.is_number and not comparison.found[fact.terms].all()):
        return False
    is_brief = offered.sum() <= 2 * len(fact.terms) and not any(
        t.role is Role.OR for t in comparison.reference.passage.tokens
    )
    for column in range(len(answer.terms) - 1):
        if (right[column] and offered[column + 1]) or (offered[column] and right[column + 1]):
            between = answer.between(answer.terms[column], answer.terms[column + 1])
            is_calculation = any(token.text == "=" for token in answer.tokens)
            is_bare = all(token.role is Role.AND for token in between) or bool(
                (q := answer.terms[column + 1].quantity) and q.ends_range
            )
            is_choice = any(token.role is Role.OR for token in between) and (fact.is_name or fact.is_number or is_brief)
            if is_choice or (fact.is_number and is_bare and not is_calculation):
                return True
    has_only_candidates = (right | offered).all() and not any(
        token.role is Role.STOP and len(token.text) > 3 for token in answer.tokens
    )
    if not has_only_candidates or not fact.is_name:
        return False
    sizes = np.bincount(comparison.segments)
    wrong_items = len(set(comparison.segments[offered].tolist()) - set(comparison.segments[right].tolist()))
    is_list = (
        sizes.max() <= max(2, *map(len, fact.items))
        and not any(map(is_category, answer.terms))
        and wrong_items >= len(fact.items) + (len(fact.items) > 1)
    )
    return bool(
        is_list or (len(answer.terms) == len(answer.tokens) and len(sizes) == 1 and offered.sum() >= 3 + right.sum())
    )
