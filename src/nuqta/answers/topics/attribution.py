"""How an answer shares out what it says among a question's topics, beside how the reference does."""

from dataclasses import dataclass

import numpy as np

from nuqta.answers.key import Reference
from nuqta.answers.layout import Flags
from nuqta.answers.reading import Vectors
from nuqta.answers.topics.subjects import Subjects

_MOST_UNPLACED = 3  # terms of the pupil's own, before any topic is named
_TOUCHED = 0.4  # of a topic's own terms


@dataclass(frozen=True, slots=True, eq=False)
class Attribution:
    """Where the reference has no topics, everything is in its place."""

    subjects: Subjects | None  # of the answer
    in_topic: Flags  # pairs of terms, the reference's (rows) and the answer's, that are not about different topics
    misplaced: Flags  # the answer's statements that say of one topic what is true of another
    taken: Flags  # the reference's terms that they put under the wrong topic
    missed: list[int]  # topics
    unsaid: Flags  # the reference's statements about those


def without_topics(rows: int, columns: int) -> Attribution:
    ours, theirs = np.zeros(rows, dtype=np.bool_), np.zeros(columns, dtype=np.bool_)
    return Attribution(None, np.ones((rows, columns), dtype=np.bool_), theirs, ours, [], ours)


def missed_topics(reference: Reference, ours: Subjects, theirs: Subjects, covered: Vectors, extra: Flags) -> list[int]:
    """Those that the answer says nothing of, by name or by what is true of them alone.

    `covered` tells how far each term of the reference is in the statements that may be about its topic.
    """
    if theirs.owners.any() and extra[theirs.owners == 0].sum() > _MOST_UNPLACED:
        return []  # it may be there, under a misspelt name
    missed = []
    for topic in range(len(reference.topics)):
        bit = 1 << topic
        own = (ours.owners == bit) & (reference.ideas.needed > 0) & reference.ideas.own
        is_addressed = theirs.contrasted & bit or ((theirs.owners == bit) & ~theirs.points).any()
        has_content = covered[own].mean() >= _TOUCHED if own.any() else (theirs.owners & bit).any()
        if not (is_addressed or has_content):
            missed.append(topic)
    return missed
