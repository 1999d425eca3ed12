"""Answers with the right words in the wrong roles."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from nuqta.answers.comparison import Comparison
from nuqta.answers.key import Reference
from nuqta.answers.layout import Flags
from nuqta.answers.matching import MISSPELT
from nuqta.text.language import Role
from nuqta.text.passage import Passage, Term
from nuqta.text.tokens import Token

_MOST_TERMS = 40  # longer texts reorder freely


class _Block(NamedTuple):
    """Terms that stand together, in the same order, in both texts."""

    row: int
    column: int
    length: int


def distinctive(reference: Reference) -> Flags:
    """Terms that only one idea has."""
    elsewhere = reference.repeats & (reference.ideas[:, None] != reference.ideas)
    unique: Flags = ~elsewhere.any(axis=1)
    return unique


def topics(reference: Reference) -> Flags:
    """The things that the question names and the reference treats one by one, such as two dynasties compared."""
    says_something = np.bincount(reference.ideas, reference.wanted)[reference.ideas] > 0
    found: Flags = reference.given & distinctive(reference) & says_something
    return found & (len(set(reference.ideas[found].tolist())) > 1)


def interchanged_segments(comparison: Comparison) -> list[int]:
    """The answer's statements that join one idea's terms to another's, while the mirror image stands elsewhere."""
    reference = comparison.reference
    strong = (comparison.matches >= MISSPELT) & distinctive(reference)[:, None]
    rows_by_segment: dict[int, set[int]] = {}
    for row, column in np.argwhere(strong).tolist():
        rows_by_segment.setdefault(int(comparison.segments[column]), set()).add(row)
    mixed: dict[frozenset[int], list[int]] = {}
    for segment, rows in rows_by_segment.items():
        ideas = frozenset(reference.ideas[list(rows)].tolist())
        if len(ideas) == 2:
            mixed.setdefault(ideas, []).append(segment)
    found: set[int] = set()
    is_topic = topics(reference)
    for segments in mixed.values():
        for one, other in combinations(segments[:_MOST_TERMS], 2):
            if rows_by_segment[one].isdisjoint(rows_by_segment[other]):
                found |= {one, other}
        for segment in segments:
            rows = sorted(rows_by_segment[segment])
            named, said = (
                set(reference.ideas[rows][flags].tolist()) for flags in (is_topic[rows], ~reference.given[rows])
            )
            is_alone = len(rows_by_segment) == 1 and not any(term.token.negated for term in comparison.answer.terms)
            if (
                is_alone
                and len(named) == len(said) == 1
                and named != said
                and is_topic[reference.ideas == min(said)].any()
            ):
                found.add(segment)
    return sorted(found)


def breaks_required_order(comparison: Comparison) -> bool:
    """In a formula, or where the question asks for an order, the same terms in another order are another answer."""
    reference = comparison.reference
    if comparison.recall < 0.95 or max(comparison.matches.shape) > _MOST_TERMS:
        return False
    signs = sum(
        term.token.role is Role.SYMBOL or (len(term.token.text) == 1 and not term.quantity)
        for term in reference.passage.terms
    )
    is_formula = signs >= max(1, len(reference.passage.terms) / 3)
    if not is_formula and not comparison.key.question.passage.has(lambda language: language.asks_order):
        return False
    column = -1
    for row in np.flatnonzero(reference.wanted):
        later = np.flatnonzero(comparison.matches[row, column + 1 :])
        if not len(later):
            return True
        column += 1 + int(later[0])
    return False


def has_reversed_roles(comparison: Comparison) -> bool:
    """ "A defeated B" as "B defeated A" or "A was defeated by B", and "from A to B" as "from B to A"."""
    if max(comparison.matches.shape) > _MOST_TERMS:
        return False
    ours, theirs = comparison.reference.passage, comparison.answer
    if comparison.reference.fact and comparison.reference.fact.is_number:
        return False  # a range reads the same from either end
    blocks = _blocks(comparison.matches >= MISSPELT)
    for index, (first, second) in enumerate(zip(blocks, blocks[1:], strict=False)):
        if not _follows(first.column, first, second.column):
            continue
        third = blocks[index + 2] if index + 2 < len(blocks) else None
        if (
            third
            and _follows(second.column, second, third.column)
            and _follows(third.row, third, second.row)
            and _follows(second.row, second, first.row)
        ):
            our_link = _tokens(ours, third.row + third.length - 1, first.row)
            their_link = _tokens(theirs, first.column + first.length - 1, third.column)
            if _is_directed(our_link) and _is_directed(their_link) and _is_passive(our_link) == _is_passive(their_link):
                return True
        elif _follows(second.row, second, first.row):
            our_link, their_link = (
                _tokens(ours, first.row - 1, first.row),
                _tokens(theirs, second.column - 1, second.column),
            )
            lead_in = ours.tokens[max(0, ours.terms[second.row].first - 1)]
            if len(our_link) > 1 and lead_in.word.folded == our_link[0].word.folded:
                continue  # "in Fez in 859" is "in 859 in Fez"
            same_link = [t.word.folded for t in our_link[:-1]] == [t.word.folded for t in their_link[:-1]]
            if (
                same_link
                and _is_directed(our_link)
                and _is_directed(their_link)
                and (len(our_link) > 1 or _follows_verb(blocks, index, ours))
            ):
                return True
    return _changes_voice(comparison, blocks)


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


def _follows(start: int, block: _Block, next_start: int) -> bool:
    return start + block.length == next_start


def _tokens(passage: Passage, before: int, after: int) -> list[Token]:
    """The tokens after one term, up to and including the first of another."""
    return passage.tokens[passage.terms[before].last + 1 : passage.terms[after].first + 1]


def _is_directed(link: list[Token]) -> bool:
    """Whether the order of the two sides matters, as it does not around "and", a comma or a bare "is"."""
    is_list = any(t.role in (Role.AND, Role.OR, Role.BUT) or t.follows_pause or t.has_attached_and for t in link)
    is_equation = any(t.word.folded in t.word.language.copulas or t.text in "=+×*" for t in link)
    compares = any(t.word.pole for t in link[:-1]) or _is_passive(link)
    return not is_list and (compares or not is_equation)


def _is_passive(link: list[Token]) -> bool:
    return any(token.word.folded in token.word.language.passive_agent for token in link)


def _follows_verb(blocks: list[_Block], index: int, reference: Passage) -> bool:
    """In Arabic the verb comes first, then who did it, then to whom."""
    opening: Term = reference.terms[0]
    is_verb = opening.word.language.code == "ar" and not opening.word.folded.startswith("ال")
    return is_verb and index == 1 and blocks[0] == (0, 0, 1) and blocks[2].row == 1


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
