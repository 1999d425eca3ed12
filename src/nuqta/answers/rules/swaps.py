"""Answers with the right words in the wrong roles."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from nuqta.answers.comparison import Comparison
from nuqta.answers.key import Reference
from nuqta.answers.layout import Flags, may_be_verb
from nuqta.answers.matching import MISSPELT
from nuqta.text.language import Role
from nuqta.text.passage import Passage
from nuqta.text.tokens import Token

_LONGEST_CROSSED = 3  # terms of a statement; longer ones, reworded, share words by chance
_MOST_TERMS = 40  # longer texts reorder freely


class _Block(NamedTuple):
    """Terms that stand together, in the same order, in both texts."""

    row: int
    column: int
    length: int


def distinctive(reference: Reference) -> Flags:
    """Terms that only one segment has."""
    elsewhere = reference.repeats & (reference.segments[:, None] != reference.segments)
    unique: Flags = ~elsewhere.any(axis=1)
    return unique


def crossed_terms(comparison: Comparison) -> tuple[int, ...]:
    """The terms of two statements of the reference that two of the answer's join the other way round."""
    reference = comparison.reference
    if (
        np.bincount(reference.segments, reference.wanted > 0).max(initial=0) > _LONGEST_CROSSED
        and comparison.extra.sum() > 1
    ):
        return ()
    strong = (comparison.matches >= MISSPELT) & distinctive(reference)[:, None]
    rows_by_segment: dict[int, set[int]] = {}
    for row, column in np.argwhere(strong).tolist():
        rows_by_segment.setdefault(int(comparison.segments[column]), set()).add(row)
    mixed: dict[frozenset[int], list[set[int]]] = {}
    for rows in rows_by_segment.values():
        if len(sources := frozenset(reference.segments[list(rows)].tolist())) == 2:
            mixed.setdefault(sources, []).append(rows)
    pairs = (pair for statements in mixed.values() for pair in combinations(statements[:_MOST_TERMS], 2))
    return tuple(sorted({row for one, other in pairs if one.isdisjoint(other) for row in one | other}))


def is_formula(reference: Reference) -> bool:
    terms = reference.passage.terms
    signs = sum(term.token.role is Role.SYMBOL or (len(term.token.text) == 1 and not term.quantity) for term in terms)
    return len(terms) > 1 and signs >= len(terms) / 3 and not (reference.fact and reference.fact.is_number)


def breaks_required_order(comparison: Comparison) -> bool:
    """In a formula, or where the question asks for an order, the same terms in another order are another answer."""
    reference = comparison.reference
    if comparison.recall < 0.95 or max(comparison.matches.shape) > _MOST_TERMS:
        return False
    if not is_formula(reference) and not comparison.key.question.passage.has(lambda language: language.asks_order):
        return False
    column = -1
    for row in np.flatnonzero(reference.wanted):
        later = np.flatnonzero(comparison.matches[row, column + 1 :])
        if not len(later):
            return True
        column += 1 + int(later[0])
    return False


def has_reversed_roles(comparison: Comparison) -> bool:
    """Whether "A defeated B" became "B defeated A" or "A was defeated by B", or "from A to B" "from B to A"."""
    fact = comparison.reference.fact
    if max(comparison.matches.shape) > _MOST_TERMS or (fact and fact.is_number):  # a range reads the same both ways
        return False
    blocks = _blocks(comparison.matches >= MISSPELT)
    return (
        any(_turns_on_middle(comparison, *blocks[at : at + 3]) for at in range(len(blocks) - 2))
        or any(_trades_places(comparison, blocks, at) for at in range(len(blocks) - 1))
        or _changes_voice(comparison, blocks)
    )


def compares_other_way(comparison: Comparison, opposed: Flags) -> bool:
    """Whether an opposed comparative has its sides reversed too: "B is slower than A" for "A is faster than B"."""
    rows, columns = np.nonzero(comparison.matches >= MISSPELT)
    for row in np.flatnonzero(opposed):
        left, right = columns[rows < row], columns[rows > row]
        if not len(left):  # an Arabic verb, before both sides
            left, right = right[:1], right[1:]
        if (
            len(left)
            and len(right)
            and right.min() < left.max()
            and comparison.segments[right.min()] == comparison.segments[left.max()]
        ):
            return not has_reversed_roles(comparison) and bool(right.min() < left.min())
    return False


def _are_reversed(first: _Block, second: _Block) -> bool:
    """Neighbours in the answer that the reference has in the other order."""
    return first.column + first.length == second.column and second.row + second.length == first.row


def _turns_on_middle(comparison: Comparison, first: _Block, middle: _Block, last: _Block) -> bool:
    if not (_are_reversed(first, middle) and _are_reversed(middle, last)):
        return False
    ours = _tokens(comparison.reference.passage, middle.row - 1, first.row)
    theirs = _tokens(comparison.answer, middle.column - 1, last.column)
    is_same_link = [token.word.stem for token in ours[:-1]] == [token.word.stem for token in theirs[:-1]]
    if is_same_link and not _is_list(ours) and ours[-2].role is Role.STOP and not _is_equation(ours[-2:]):
        return True  # "is turned into"
    return _is_directed(ours) and _is_directed(theirs) and _is_passive(ours) == _is_passive(theirs)


def _trades_places(comparison: Comparison, blocks: list[_Block], at: int) -> bool:
    """Two blocks reversed around the same preposition, or after an Arabic verb."""
    first, second = blocks[at : at + 2]
    if not _are_reversed(first, second):
        return False
    reference = comparison.reference.passage
    ours, theirs = (
        _tokens(reference, first.row - 1, first.row),
        _tokens(comparison.answer, second.column - 1, second.column),
    )
    link = [token.word.folded for token in ours[:-1]]
    if link != [token.word.folded for token in theirs[:-1]] or not (_is_directed(ours) and _is_directed(theirs)):
        return False
    if not link:  # Arabic puts the verb first, then who did it, then to whom
        verb = blocks[at - 1]
        if not at or (verb.row + verb.length, verb.column + verb.length) != (second.row, first.column):
            return False
        is_between_names = comparison.reference.names[second.row : first.row + first.length].any()
        return may_be_verb(reference.terms[0]) and bool(second.row == 1 or is_between_names)
    lead_in = reference.tokens[max(0, reference.terms[second.row].first - 1)]
    return lead_in.word.folded != link[0]  # "in Fez in 859" is "in 859 in Fez"


def _blocks(matches: Flags) -> list[_Block]:
    """Tile the two texts with common stretches, longest first. The result is in the answer's order."""
    free = matches.copy()
    blocks = []
    while free.any():
        lengths = free.astype(np.intp)
        for row in range(len(free) - 2, -1, -1):
            lengths[row, :-1] += lengths[row + 1, 1:] * free[row, :-1]
        row, column = divmod(int(lengths.argmax()), free.shape[1])
        blocks.append(block := _Block(row, column, int(lengths[row, column])))
        free[row : row + block.length] = False
        free[:, column : column + block.length] = False
    return sorted(blocks, key=lambda block: block.column)


def _tokens(passage: Passage, before: int, after: int) -> list[Token]:
    """The tokens after one term, up to and including the first of another."""
    return passage.tokens[passage.terms[before].last + 1 : passage.terms[after].first + 1]


def _is_directed(link: list[Token]) -> bool:
    """Whether the order of the two sides matters, as it does not around "and", a comma or a bare "is"."""
    compares = any(token.word.pole for token in link[:-1]) or _is_passive(link)
    return not _is_list(link) and (compares or not _is_equation(link))


def _is_list(link: list[Token]) -> bool:
    return any(t.role in (Role.AND, Role.OR, Role.BUT) or t.follows_pause or t.has_attached_and for t in link)


def _is_equation(link: list[Token]) -> bool:
    return any(token.word.folded in token.word.language.copulas or token.text in "=+×*" for token in link)


def _is_passive(link: list[Token]) -> bool:
    return any(token.word.folded in token.word.language.passive_agent for token in link)


def _changes_voice(comparison: Comparison, blocks: list[_Block]) -> bool:
    """The same order of doer, verb and object, but only one of the texts is passive."""
    ours, theirs = comparison.reference.passage, comparison.answer
    for block in blocks:
        for step in range(2, block.length):
            links = [
                _tokens(text, start + step - 2, start + step)
                for text, start in ((ours, block.row), (theirs, block.column))
            ]
            active, passive = sorted(links, key=_is_passive)
            has_auxiliary = any(t.word.folded in t.word.language.copulas | {"ete"} for t in passive)
            if _is_passive(passive[-3:]) and has_auxiliary and not _is_passive(active) and _is_directed(active):
                return True
    return False
