"""Statements that say of one topic what the reference says of another."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from nuqta.answers.key import Reference
from nuqta.answers.layout import Flags, directions, flagged
from nuqta.answers.matching import SAME
from nuqta.answers.reading import Reading, Vectors
from nuqta.answers.topics.subjects import Subjects
from nuqta.text.passage import Passage

# How much of another topic's idea a statement needs: among the pupil's own words, with none, and in a mirrored pair.
_ALONE, _BARE, _MIRRORED = 0.45, 0.2, 0.12
_WHOLE = 0.9  # of an idea
_CLOSE = 0.6  # of what the answer says of a topic is in the reference's words
_MANY = 4  # misplaced terms
_LONGEST_CLEAR = 50  # terms of a reference; in a longer one, a statement's topic is too often misread
_GIVEN_WEIGHT = 0.25
_CROSSED = 0.12  # the gain in similarity from exchanging two topics' names
_BY_DIRECTION = np.array([1, 0.7, 0], dtype=np.float32)  # the same, only one has any, opposite


class _Suspect(NamedTuple):
    terms: Flags  # of the answer
    taken: Flags  # of the reference
    move: tuple[int, int]  # the topic that it is about, and the one that its words belong to
    is_likely: bool  # enough, if it has a mirror image
    is_plain: bool  # enough even without


class Interchanges:
    """`strengths` tell which terms of the reference (rows) and the answer say the same."""

    def __init__(
        self, reference: Reference, ours: Subjects, answer: Reading, theirs: Subjects, strengths: Vectors
    ) -> None:
        self._reference, self._ours, self._answer, self._theirs, self._strengths = (
            reference,
            ours,
            answer,
            theirs,
            strengths,
        )
        speaks = ~ours.points & ~flagged(reference.passage, lambda term: term.word.is_light)
        support = strengths * _agreement(reference.passage, answer.passage) * speaks[:, None] * ~theirs.points
        self.in_topic = (ours.owners[:, None] & theirs.owners > 0) | (ours.owners == 0)[:, None] | (theirs.owners == 0)
        self._foreign, self._is_in_place = (
            support * ~self.in_topic,
            (support * self.in_topic).max(axis=1, initial=0) > 0,
        )
        # A reference says the question's words once, and takes them as read for the other topics.
        elsewhere = reference.repeats & (ours.owners[:, None] != ours.owners)
        self._is_new = ~reference.given | elsewhere.any(axis=1)
        worth = np.where(self._is_new, 1, _GIVEN_WEIGHT)
        own, other = ((support * worth[:, None] * rows).max(axis=0) for rows in (self.in_topic, ~self.in_topic))
        self._lean = (other - own) * answer.weights  # of each of the answer's terms, towards another topic
        is_shared = elsewhere & (_agreement(reference.passage, reference.passage) == 1) & ~ours.points
        self._telling = reference.reading.weights * speaks * ~is_shared.any(axis=1) * worth

    def find(self, similarities: Vectors) -> tuple[Flags, Flags]:
        """The answer's misplaced statements, and the reference's terms that they put under the wrong topic."""
        ours, theirs = self._ours, self._theirs
        leaning = np.unique(theirs.statements[self._lean > 0])
        suspects = [suspect for number in leaning if (suspect := self._suspect(theirs.statements == number))]
        likely = {suspect.move for suspect in suspects if suspect.is_likely}
        moves = {suspect.move for suspect in suspects if suspect.is_plain} | {m for m in likely if m[::-1] in likely}
        misplaced, taken = np.zeros_like(theirs.points), np.zeros_like(ours.points)
        for suspect in suspects:
            if suspect.move in moves or (suspect.is_likely and suspect.move[::-1] in moves):
                misplaced[suspect.terms] = taken[suspect.taken] = True
        for pair in () if moves else self._crossed_in_meaning(np.maximum(self._strengths, similarities)):
            misplaced |= np.isin(theirs.owners, pair) & ~theirs.points
            taken |= np.isin(ours.owners, pair) & ~ours.points
        return misplaced, taken

    def _suspect(self, statement: Flags) -> _Suspect | None:
        ours, theirs, ideas = self._ours, self._theirs, self._reference.ideas.of_term
        about = int(theirs.owners[statement][0])
        topic, is_known = (theirs.owners == about) & ~theirs.points, self._strengths.max(axis=0) > 0
        taken = self._foreign[:, statement & (self._lean > 0)].max(axis=1) * (self._telling > 0)
        # Another topic's words may be true of this one too, unless they take the place of its own or are a whole idea.
        lacks_own = ((ours.owners == about) & (self._telling > 0) & self._is_new & ~self._is_in_place).any()
        is_bare = is_known[topic].all()
        is_whole = (self._by_idea(taken * ~self._is_in_place) > _WHOLE)[ideas] & is_known[statement & topic].all()
        taken *= is_whole | (lacks_own & (~self._is_in_place | is_bare))
        if not taken[self._is_new].any():
            return None
        amounts, lean = self._by_idea(taken), self._lean[topic]
        leans, is_close = lean.sum() > 0.5 * np.abs(lean).sum(), is_known[topic].mean() >= _CLOSE
        is_plain = (
            (is_close and len(ideas) <= _LONGEST_CLEAR and amounts.max() >= (_BARE if is_bare else _ALONE))
            or taken[is_whole].sum() > 1
            or (leans and (lean > 0).sum() >= max(_MANY, len(lean) * _CLOSE / 2))
        )
        is_likely = amounts.max() >= _MIRRORED and (is_close or leans)
        source = int(ours.owners[(taken > 0) & (ideas == amounts.argmax())][0])
        return _Suspect(statement, taken > 0, (about, source), bool(is_likely), bool(is_plain))

    def _by_idea(self, values: Vectors) -> Vectors:
        """The mean over each idea's terms that no other topic has in the same sense."""
        ideas = self._reference.ideas.of_term
        sizes = np.maximum(np.bincount(ideas, self._telling), _GIVEN_WEIGHT)
        return (np.bincount(ideas, self._telling * values) / sizes).astype(np.float32)

    def _crossed_in_meaning(self, similarities: Vectors) -> Iterator[tuple[int, int]]:
        """Two topics, told in the pupil's own words, that are each nearer to what the reference says of the other."""
        ours, theirs, ideas = self._ours, self._theirs, self._reference.ideas
        own_words = (self._strengths == SAME) & (ours.owners[:, None] == theirs.owners) & ~theirs.points
        if own_words[(ideas.needed > 0) & ideas.own].any(axis=1).sum() > 1:
            return
        weights = self._answer.weights * ~theirs.points
        told = [bit for bit in np.unique(theirs.owners[weights > 0]).tolist() if bit.bit_count() == 1]
        rows = {bit: (ours.owners == bit) & (ideas.needed > 0) for bit in told}
        nearest = {bit: similarities[own].max(axis=0) for bit, own in rows.items() if own.any()}
        for one, other in combinations(nearest, 2):
            gains = [
                np.average(nearest[source] - nearest[about], weights=weights * (theirs.owners == about))
                for about, source in ((one, other), (other, one))
            ]
            if min(gains) > _CROSSED / 6 and sum(gains) > _CROSSED:
                yield one, other


def _agreement(ours: Passage, theirs: Passage) -> Vectors:
    """0 for two terms of which one is negated, or of which one follows "from" and the other "to"."""
    negated = [flagged(text, lambda term: term.token.negated) for text in (ours, theirs)]
    apart = np.abs(directions(ours)[:, None] - directions(theirs))
    agreement: Vectors = _BY_DIRECTION[apart] * (negated[0][:, None] == negated[1])
    return agreement
