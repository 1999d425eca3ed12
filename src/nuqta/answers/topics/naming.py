"""Finding a question's topics: the items of a list in it that a reference treats one by one."""

from itertools import islice

import numpy as np

from nuqta.answers.layout import Flags, segments
from nuqta.answers.matching import RELATED
from nuqta.answers.reading import Vectors
from nuqta.answers.topics.lists import Phrase, find_lists
from nuqta.answers.topics.mentions import Topic
from nuqta.answers.topics.subjects import find_subjects
from nuqta.text.passage import Passage

_MOST_TRIED = 8  # lists in one question
_OPENING = 3  # terms of a statement


def find_topics(question: Passage, reference: Passage, in_question: Vectors, repeats: Flags) -> list[Topic]:
    """Two or more, or none.

    `in_question` matches the question's terms (rows) with the reference's, and `repeats` with the question's own.
    """
    is_new = in_question.max(axis=0, initial=0) == 0
    found: list[Topic] = []
    for names, is_contrast in islice(find_lists(question), _MOST_TRIED):
        listed = [Topic(name, _unshared(name, names, repeats)) for name in names]
        mentioned = [topic for topic in listed if in_question[topic.telling].any()]
        if len(mentioned) <= max(1, len(found)):
            continue
        topics = _narrowed(mentioned, question, reference, in_question)
        subjects = find_subjects(topics, reference, in_question, segments(reference))
        # With no word such as "compare" to go by, a topic must open a statement.
        places = np.arange(len(is_new)) - np.searchsorted(subjects.statements, subjects.statements)
        is_named = subjects.points & (is_contrast | (places < _OPENING))
        treated = [
            topic
            for number, topic in enumerate(topics)
            if is_new[own := subjects.owners == 1 << number].any() and is_named[own].any()
        ]
        found = treated if len(treated) > 1 else found
    return found


def _unshared(name: Phrase, names: list[Phrase], repeats: Flags) -> Phrase:
    """In "plant cell and animal cell", "cell" tells nothing. A name that lies within another keeps its words."""
    return [row for row in name if not any(repeats[row, other].any() for other in names if other is not name)] or name


def _narrowed(topics: list[Topic], question: Passage, reference: Passage, in_question: Vectors) -> list[Topic]:
    """Drop the words that the list has once for all its items: "role" in "the role of the heart and the lungs".

    The words nearest the "and" name each topic, as far as the reference has them only in that topic's statements.
    """
    size = min(len(topic.telling) for topic in topics)
    cores = [topics[0].telling[-size:]]
    cores += [
        topic.telling[:size] if in_question[topic.telling[:size]].any() else topic.telling for topic in topics[1:]
    ]
    drafts = [_topic(question, topic.name, core) for topic, core in zip(topics, cores, strict=True)]
    owners = find_subjects(drafts, reference, in_question, segments(reference)).owners
    narrowed = []
    for number, (topic, draft) in enumerate(zip(topics, drafts, strict=True)):
        places = {row: in_question[row] >= RELATED for row in topic.telling}
        own = [row for row in topic.telling if places[row].any() and (owners[places[row]] & 1 << number).all()]
        is_inner = 0 < number < len(topics) - 1  # so the list's "and"s and commas bound it on both sides
        telling = [row for row in own if is_inner or row in draft.telling] or (own if number else []) or draft.telling
        name = [row for row in topic.name if row in telling or in_question[row].any()]
        narrowed.append(Topic(name, telling, draft.gender))
    return narrowed


def _topic(question: Passage, name: Phrase, telling: Phrase) -> Topic:
    term = question.terms[telling[0]]
    before = question.tokens[term.first - 1].word.folded if term.first else ""
    return Topic(name, telling, term.word.language.noun_gender(before, term.token.text))
