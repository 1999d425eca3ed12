"""Statements that say of one topic what the reference says of another, and topics that an answer leaves out."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from nuqta.answers.key import Reference
from nuqta.answers.layout import Flags, Indices, flagged
from nuqta.answers.matching import SAME
from nuqta.answers.reading import Reading, Vectors
from nuqta.answers.subjects import Subjects
from nuqta.text.passage import Passage
from nuqta.text.tokens import Token

_ALONE, _BARE, _IN_A_PAIR = 0.45, 0.2, 0.12  # of another topic's idea: among other words, with none, and mirrored
_CLOSE = 0.6  # of a topic's terms in the answer are the reference's
_WHOLE = 0.9
_MANY = 4  # misplaced terms
_LONGEST_CLEAR = 50  # terms of a reference; past that, which topic a statement is about is too often misread
_GIVEN_WEIGHT = 0.25
_CROSSED = 0.12  # the gain in similarity from exchanging two topics' names
_MOST_UNPLACED = 3  # terms of the pupil's own, before any topic is named
_TOUCHED = 0.4  # of a topic's own terms


class Interchanges(NamedTuple):
    misplaced: Flags  # the answer's terms, by whole statements
    taken: Flags  # the reference's terms that they put under the wrong topic


class _Suspect(NamedTuple):
    terms: Flags
    taken: Flags
    move: tuple[int, int]  # the topic that it is about, and the one that its words belong to
    is_likely: bool  # if it has a mirror image
    is_plain: bool  # even without


def find_interchanges(
    reference: Reference, answer: Reading, subjects: Subjects, strengths: Vectors, similarities: Vectors
) -> Interchanges:
    """`strengths` tell which terms of the reference (rows) and the answer say the same."""
    assert reference.subjects
    ours = reference.subjects
    suspects = list(_suspects(reference, answer, subjects, strengths))
    hinted = {suspect.move for suspect in suspects if suspect.is_likely}
    moves = {suspect.move for suspect in suspects if suspect.is_plain}
    moves |= {move for move in hinted if move[::-1] in hinted}
    found = Interchanges(np.zeros_like(subjects.points), np.zeros_like(ours.points))
    for suspect in suspects:
        if suspect.move in moves or (suspect.move[::-1] in moves and suspect.is_likely):
            found.misplaced[suspect.terms] = found.taken[suspect.taken] = True
    own_words = (strengths == SAME) & (ours.owners[:, None] == subjects.owners) & ~subjects.points
    is_settled = moves or own_words[(reference.ideas.needed > 0) & reference.ideas.own].any(axis=1).sum() > 1
    for one, other in (
        () if is_settled else _crossed_in_meaning(reference, answer, subjects, np.maximum(strengths, similarities))
    ):
        found.misplaced[np.isin(subjects.owners, (one, other)) & ~subjects.points] = True
        found.taken[np.isin(ours.owners, (one, other)) & ~ours.points] = True
    return found


def _suspects(reference: Reference, answer: Reading, subjects: Subjects, strengths: Vectors) -> Iterator[_Suspect]:
    assert reference.subjects
    ours, ideas = reference.subjects, reference.ideas.of_term
    speaks = ~ours.points & ~flagged(reference.passage, lambda term: term.word.is_light)
    support = strengths * _agreement(reference.passage, answer.passage) * speaks[:, None] * ~subjects.points
    is_own = (ours.owners[:, None] & subjects.owners > 0) | (ours.owners == 0)[:, None] | (subjects.owners == 0)
    if not (support * ~is_own).any():
        return
    # A reference says the question's words once, and takes them as read for the other topics.
    in_several = (reference.repeats & (ours.owners[:, None] != ours.owners)).any(axis=1)
    worth = np.where(reference.given & ~in_several, _GIVEN_WEIGHT, 1)
    for_own, for_other = ((support * worth[:, None] * rows).max(axis=0) for rows in (is_own, ~is_own))
    lean = (for_other - for_own) * answer.weights
    telling = reference.reading.weights * speaks * _is_telling(reference) * worth
    sizes = np.maximum(np.bincount(ideas, telling), _GIVEN_WEIGHT)
    is_in_place = (support * is_own).any(axis=1)
    is_known = strengths.max(axis=0) > 0
    for statement in np.unique(subjects.statements[lean > 0]).tolist():
        terms = subjects.statements == statement
        about = int(subjects.owners[terms][0])
        topic = (subjects.owners == about) & ~subjects.points
        taken = (support * ~is_own)[:, terms & (lean > 0)].max(axis=1) * (telling > 0)
        # Beside its own topic's words, another's are misplaced only in the place of some, or as a whole idea.
        lacks_own = ((ours.owners == about) & (telling > 0) & (worth == 1) & ~is_in_place).any()
        is_bare = is_known[topic].all()
        is_whole = (np.bincount(ideas, telling * taken * ~is_in_place) / sizes > _WHOLE)[ideas] & is_known[
            terms & ~subjects.points
        ].all()
        taken *= is_whole | (lacks_own & (~is_in_place | is_bare))
        if not (taken * (worth == 1)).any():
            continue
        amounts = np.bincount(ideas, telling * taken) / sizes
        leans = lean[topic].sum() > 0.5 * np.abs(lean[topic]).sum()
        is_close = is_known[topic].mean() >= _CLOSE
        is_plain = is_close and len(ideas) <= _LONGEST_CLEAR and amounts.max() >= (_BARE if is_bare else _ALONE)
        is_plain |= bool((taken * is_whole).sum() > 1)
        is_plain |= leans and (lean[topic] > 0).sum() >= _MANY and (lean[topic] > 0).mean() >= _CLOSE / 2
        is_likely = amounts.max() >= _IN_A_PAIR and (is_close or leans)
        move = about, int(ours.owners[(taken > 0) & (ideas == amounts.argmax())][0])
        yield _Suspect(terms, taken > 0, move, bool(is_likely), bool(is_plain))


def _crossed_in_meaning(
    reference: Reference, answer: Reading, subjects: Subjects, similarities: Vectors
) -> Iterator[tuple[int, int]]:
    """Two topics, told in the pupil's own words, of which each is nearer to what the reference says of the other."""
    assert reference.subjects
    ours, weights = reference.subjects, answer.weights * ~subjects.points
    rows = {
        bit: (ours.owners == bit) & (reference.ideas.needed > 0)
        for bit in np.unique(subjects.owners[weights > 0]).tolist()
    }
    nearest = {bit: similarities[own].max(axis=0) for bit, own in rows.items() if bit.bit_count() == 1 and own.any()}

    def gain(about: int, source: int) -> float:
        own = weights * (subjects.owners == about)
        return float(own @ (nearest[source] - nearest[about]) / own.sum())

    for one, other in combinations(nearest, 2):
        gains = gain(one, other), gain(other, one)
        if min(gains) > _CROSSED / 6 and sum(gains) > _CROSSED:
            yield one, other


def find_missed_topics(reference: Reference, subjects: Subjects, covered: Vectors, is_extra: Flags) -> list[int]:
    """Those that the answer says nothing of, by name or by what is true of them alone.

    `covered` tells how far each term of the reference is in the statements that may be about its topic.
    """
    assert reference.topics and reference.subjects
    if subjects.owners.any() and ((subjects.owners == 0) & is_extra).sum() > _MOST_UNPLACED:
        return []  # it may be there, under a misspelt name
    missed = []
    for topic in range(len(reference.topics.names)):
        bit = 1 << topic
        own = (reference.subjects.owners == bit) & (reference.ideas.needed > 0) & reference.ideas.own
        is_addressed = subjects.contrasted & bit or ((subjects.owners == bit) & ~subjects.points).any()
        has_content = covered[own].mean() >= _TOUCHED if own.any() else (subjects.owners & bit).any()
        if not (is_addressed or has_content):
            missed.append(topic)
    return missed


def _is_telling(reference: Reference) -> Flags:
    """Terms that no other topic has in the same sense."""
    assert reference.subjects
    owners = reference.subjects.owners
    same = reference.repeats * _agreement(reference.passage, reference.passage) == 1
    telling: Flags = ~(same & (owners[:, None] != owners) & ~reference.subjects.points).any(axis=1)
    return telling


def _agreement(ours: Passage, theirs: Passage) -> Vectors:
    """0 for two terms of which one is negated or whose directions are opposite, and less than 1 if one has none."""
    negated = [flagged(text, lambda term: term.token.negated) for text in (ours, theirs)]
    apart = np.abs(directions(ours)[:, None] - directions(theirs))
    agreement: Vectors = ((negated[0][:, None] == negated[1]) * np.array([1, 0.7, 0], dtype=np.float32)[apart]).astype(
        np.float32
    )
    return agreement


def directions(passage: Passage) -> Indices:
    """-1 for a term after "from", 1 for one after "to", else 0."""
    return np.array([_direction(passage.lead_in(index)) for index in range(len(passage.terms))], dtype=np.intp)


def _direction(lead_in: list[Token]) -> int:
    *link, own = lead_in
    signs = (token.word.language.directions.get(token.word.folded, 0) for token in link)
    return next(filter(None, signs), int(own.word.folded.startswith("لل")))
