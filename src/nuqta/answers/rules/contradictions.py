"""Where an answer uses the reference's words and says something else: a negation, an opposite, a wrong number or name.

Each function returns the reference's terms that the answer contradicts.
"""

from itertools import pairwise

import numpy as np

from nuqta.answers.comparison import Comparison, best
from nuqta.answers.layout import Flags, flagged
from nuqta.answers.matching import MISSPELT
from nuqta.text.language import Role
from nuqta.text.passage import Passage, Term


def negated_terms(comparison: Comparison) -> Flags:
    """Terms that the answer has, but only with the other polarity."""
    reference, answer = comparison.reference, comparison.answer
    ours = _negated(reference.passage, reference.given)
    theirs = _negated(answer, ~comparison.new)
    refuses, answer_refuses = _refusals(reference.passage), _refusals(answer)
    if not ours.any() and not theirs.any():
        # "Free of salt" said as "salt": the refusal is gone, and what it refused is there.
        dropped: Flags = refuses & (comparison.found == 0) & np.append(comparison.found > 0, False)[1:]
        return dropped & ~reference.given & (not answer_refuses.any()) & (not comparison.foreign.any())
    matched = comparison.matches > 0
    unclear = _in_clause_of(refuses, reference.passage)[:, None] | _in_clause_of(answer_refuses, answer)
    agrees = (matched & ((ours[:, None] == theirs) | unclear)).any(axis=1)
    agrees = (reference.repeats & agrees).any(axis=1)
    flipped: Flags = matched.any(axis=1) & ~agrees & ~reference.given
    # Where both texts negate the same thing, they may differ only in how far the negator reaches.
    return flipped & (not (matched & ours[:, None] & theirs).any())


def is_also_affirmed(comparison: Comparison, negated: Flags) -> bool:
    """Whether much of a negated idea stands in the answer's other clauses, so that the negation is a side remark."""
    reference = comparison.reference
    clauses = _clauses(comparison.answer)
    denying = np.isin(clauses, clauses[comparison.matches[negated].any(axis=0)])
    wanted = reference.wanted * np.isin(reference.segments, reference.segments[negated])
    return bool(wanted @ best(comparison.matches[:, denying], axis=1) < 0.7 * (wanted @ comparison.found))


def _negated(passage: Passage, given: Flags) -> Flags:
    """A negator that reaches only the question's words denies its whole clause: "Fez was not the capital"."""
    negated = flagged(passage, lambda term: term.token.negated)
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


def _refusals(passage: Passage) -> Flags:
    return flagged(passage, lambda term: not term.word.language.refusals.isdisjoint(term.word.forms))


def _in_clause_of(terms: Flags, passage: Passage) -> Flags:
    clauses = _clauses(passage)
    return np.isin(clauses, clauses[terms])


def opposed_terms(comparison: Comparison) -> Flags:
    """Terms that the answer lacks, and whose opposite it has more often than the reference does."""
    ours, theirs = comparison.reference.passage.terms, comparison.answer.terms
    our_poles, their_poles = _poles(ours), _poles(theirs)
    # A word of the question beside words of the pupil's own only restates it: "if the speed increases, it shrinks".
    if any(pole and is_extra for pole, is_extra in zip(their_poles, comparison.extra, strict=True)):
        their_poles = [pole if is_new else None for pole, is_new in zip(their_poles, comparison.new, strict=True)]
    opposed = [
        pole is not None
        and pole not in their_poles
        and their_poles.count(opposite(pole)) > our_poles.count(opposite(pole))
        for pole in our_poles
    ]
    return np.array(opposed, dtype=np.bool_) & (comparison.found < MISSPELT)


def _poles(terms: list[Term]) -> list[str | None]:
    """A negator turns the word after it. In "more slowly" and "plus petit", only the second word points anywhere."""
    poles = [term.word.pole for term in terms]
    for index, (term, pole) in enumerate(zip(terms, poles, strict=True)):
        if pole and term.token.negated and not (index and terms[index - 1].token.negated):
            poles[index] = opposite(pole)
    for index, (term, after) in enumerate(pairwise(terms)):
        if term.word.pole == "+amount" and after.word.pole and after.first == term.last + 1:
            poles[index] = None
    return poles


def opposite(pole: str) -> str:
    return ("-" if pole[0] == "+" else "+") + pole[1:]


def rival_numbers(comparison: Comparison, row: int) -> list[int]:
    """The answer's own numbers that could stand where the reference's does."""
    ours = comparison.reference.passage.terms[row].quantity
    if not ours:
        return []
    terms = comparison.answer.terms
    return [
        column
        for column in np.flatnonzero(comparison.extra).tolist()
        if (theirs := terms[column].quantity) and not terms[column].token.negated and ours.rivals(theirs)
    ]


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


def misses(comparison: Comparison) -> list[float]:
    """For each number of the reference: 0 if found, the `Quantity.distance` to its nearest rival, or else infinity."""
    theirs = [term.quantity for term in comparison.answer.terms]
    return [
        0.0
        if comparison.found[row]
        else min(
            (
                ours.distance(rival)
                for column in rival_numbers(comparison, row)
                if (rival := theirs[column]) and ours.is_comparable(rival)
            ),
            default=np.inf,
        )
        for row, term in enumerate(comparison.reference.passage.terms)
        if (ours := term.quantity) and not comparison.reference.given[row]
    ]


def nearest_miss(comparison: Comparison) -> float:
    return min(filter(None, misses(comparison)), default=np.inf)


def has_other_unit(comparison: Comparison) -> bool:
    """Whether the right number is followed by another word in place of the reference's unit."""
    ours, theirs, foreign = comparison.reference.passage.terms, comparison.answer.terms, comparison.foreign
    for row, column in np.argwhere(comparison.matches[:, :-1]).tolist():
        asked, said, after = ours[row].quantity, theirs[column].quantity, theirs[column + 1]
        is_next = (
            after.first == theirs[column].last + 1 and comparison.segments[column] == comparison.segments[column + 1]
        )
        if asked and asked.unit and said and not said.unit and is_next and foreign[column + 1] and not after.quantity:
            return True
    return False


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
    missing = _with_name_links((comparison.found == 0) & ~reference.given, reference.passage.terms)
    foreign = _with_name_links(comparison.foreign, comparison.answer.terms)
    replaced: Flags = np.zeros_like(missing)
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


def _with_name_links(flags: Flags, terms: list[Term]) -> Flags:
    """The بن of a name goes with the name, though another name has one too."""
    is_link = np.array([term.word.folded in term.word.language.name_links for term in terms], dtype=np.bool_)
    is_inside: Flags = np.append(False, flags)[:-1] & np.append(flags, False)[1:]
    return flags | (is_link & is_inside)


def names_another(comparison: Comparison, rows: list[int]) -> bool:
    """Whether the part of a name that the answer has belongs to another name: Ali ibn Yusuf for Yusuf ibn Tashfin."""
    if replaced_terms(comparison)[rows].any():
        return True
    theirs, foreign = comparison.answer.terms, comparison.foreign
    shared = best(comparison.matches[rows], axis=0) > 0
    for column, (before, after) in enumerate(pairwise(theirs)):
        is_one_name = after.first == before.last + 1 and comparison.segments[column] == comparison.segments[column + 1]
        precedes = (
            foreign[column]
            and shared[column + 1]
            and not after.token.has_attached_link
            and not comparison.matches[rows[0], column + 1]
        )
        follows = shared[column] and foreign[column + 1] and not comparison.matches[rows[-1], column]
        if is_one_name and (precedes or follows):
            return True
    return False


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The start and end of each stretch of set flags."""
    padded = [False, *flags.tolist(), False]
    edges = [at for at, (before, flag) in enumerate(pairwise(padded)) if before != flag]
    return list(zip(edges[::2], edges[1::2], strict=True))
