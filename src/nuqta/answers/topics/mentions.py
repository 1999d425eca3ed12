"""Where a text names a topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nuqta.answers.layout import Flags, Indices, opens_statement
from nuqta.answers.matching import MISSPELT, RELATED
from nuqta.answers.reading import Vectors
from nuqta.text.language import Gender, Role
from nuqta.text.passage import Passage


@dataclass(frozen=True, slots=True)
class Topic:
    name: list[int]  # its terms in the question
    telling: list[int]  # those that tell it from the other topics
    gender: Gender | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Mentions:
    """The arrays have a value for each term of the passage."""

    passage: Passage
    topic: Indices  # the one that it names, or -1
    is_exact: Flags  # else it only shares the name's root
    in_name: Flags  # it names a topic, or is another word of that name

    def name_start(self, index: int, earliest: int) -> int:
        """The first term of the name that a mention is in."""
        first = index
        while first > earliest and self.in_name[first - 1] and self.topic[first - 1] in (-1, self.topic[index]):
            first -= 1
        return first

    def has_relative(self, index: int) -> bool:
        """As in "unlike a queue, which removes…"."""
        after = self.passage.tokens[self.passage.terms[index].last + 1 :][:1]
        return any(token.word.folded in token.word.language.relatives for token in after)

    def is_aside(self, first: int) -> bool:
        """Whether a name follows "than", "unlike", "not in" or a comparative, so that it is not the subject."""
        *link, own = self.passage.lead_in(first)
        language, before = own.word.language, self.passage.terms[first - 1].token
        if any(token.word.folded in language.unlike for token in link) or (own.negated and len(link) > 1):
            return True
        if not first or before.clause != own.clause or own.has_attached_and or any(t.role is Role.AND for t in link):
            return False
        compares = bool(before.word.pole) and any(token.word.folded in language.than for token in link)
        return compares or not language.unlike.isdisjoint(before.word.readings)


def find_mentions(topics: Sequence[Topic], passage: Passage, in_question: Vectors, parts: Indices) -> Mentions:
    """`in_question` matches the question's terms (rows) with the passage's, and `parts` are its segments."""
    strengths = np.array([in_question[topic.telling].max(axis=0) for topic in topics])
    in_names = np.array([in_question[topic.name].max(axis=0) >= MISSPELT for topic in topics])
    phrases = _phrases(passage, in_names.max(axis=0), parts)
    # How much of each name stands together at each term. The name that fits best wins: "binary tree" is not "tree".
    sizes = np.array([np.bincount(phrases, own)[phrases] for own in in_names])
    unsaid = np.maximum(np.array([[len(topic.name)] for topic in topics]) - sizes, 0)
    fits = (strengths >= RELATED) * (strengths + sizes - 0.1 * unsaid)
    named, terms = fits.argmax(axis=0), np.arange(len(parts))
    is_tied = (fits == fits.max(axis=0)).sum(axis=0) > 1
    named[is_tied | ((sizes * in_names).max(axis=0) > np.maximum(sizes[named, terms], 1))] = -1

    # Where a text gives a name whole, one word of a long name in mid-sentence is just a word.
    is_whole = (named >= 0) & (sizes[named, terms] > 1)
    is_piece = (named >= 0) & ~is_whole & np.array([len(topic.telling) > 1 for topic in topics])[named]
    if is_whole.any():
        named[[index for index in np.flatnonzero(is_piece).tolist() if not opens_statement(passage, index)]] = -1
    in_name = (in_names.max(axis=0) & np.isin(phrases, phrases[named >= 0])) | (named >= 0)
    return Mentions(passage, named, strengths[named, terms] >= MISSPELT, in_name)


def _phrases(passage: Passage, in_a_name: Flags, parts: Indices) -> Indices:
    """Number the terms so that neighbouring words of names share a number."""
    starts = [
        not (in_a_name[at] and in_a_name[at + 1] and parts[at] == parts[at + 1])
        or any(token.word.folded not in token.word.language.of for token in passage.between(*pair))
        for at, pair in enumerate(pairwise(passage.terms))
    ]
    return np.cumsum([0, *starts], dtype=np.intp)[: len(parts)]
