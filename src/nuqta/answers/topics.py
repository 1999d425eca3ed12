"""The things that a question compares, such as two dynasties, as the question and a reference name them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, islice, pairwise

import numpy as np

from nuqta.answers.layout import Flags, Indices, is_joined, is_short, segments
from nuqta.answers.matching import MISSPELT, RELATED
from nuqta.answers.reading import Vectors
from nuqta.answers.subjects import Mentions, Subjects, find_subjects
from nuqta.text.language import Gender, Role
from nuqta.text.passage import Passage

_MOST_TOPICS = 6
_LONGEST_NAME = 3  # terms
_MOST_TRIED = 8  # lists of things in one question


@dataclass(frozen=True, slots=True, eq=False)
class Topics:
    names: list[list[int]]  # for each, its terms in the question
    telling: list[list[int]]  # those of them that tell it from the others
    genders: list[Gender | None]

    def only(self, kept: list[int]) -> "Topics":
        return Topics([self.names[i] for i in kept], [self.telling[i] for i in kept], [self.genders[i] for i in kept])

    def subjects(self, passage: Passage, in_question: Vectors, parts: Indices) -> Subjects:
        """`in_question` matches the question's terms (rows) with the passage's, and `parts` are its segments."""
        strengths = np.array([in_question[rows].max(axis=0) for rows in self.telling])
        in_names = np.array([in_question[rows].max(axis=0) >= MISSPELT for rows in self.names])
        in_a_name = in_names.max(axis=0)
        phrases = _name_phrases(passage, in_a_name, parts)
        # How much of each topic's name stands together at each term: "binary tree" is in "binary search tree".
        sizes = np.array([np.bincount(phrases, own)[phrases] for own in in_names])
        lengths = np.array([[len(name)] for name in self.names])
        fits = (strengths >= RELATED) * (strengths + sizes - 0.1 * np.maximum(lengths - sizes, 0))
        topic = np.where(
            (fits > 0).any(axis=0) & ((fits == fits.max(axis=0)).sum(axis=0) == 1), fits.argmax(axis=0), -1
        )
        columns = np.arange(len(topic))
        topic[(sizes * in_names).max(axis=0) > np.maximum(sizes[topic, columns], 1)] = -1
        is_long = np.array([len(rows) > 1 for rows in self.telling])[topic] & (topic >= 0)
        is_whole = sizes[topic, columns] > 1
        # Where a text gives a name whole, one word of it in mid-sentence is just a word.
        for index in np.flatnonzero(is_long & ~is_whole & (is_whole & (topic >= 0)).any()).tolist():
            opens = not index or any(t.starts_sentence or t.role is Role.BUT for t in passage.lead_in(index))
            topic[index] = topic[index] if opens else -1
        mentions = Mentions(
            topic, strengths[topic, columns] >= MISSPELT, in_a_name & np.isin(phrases, phrases[topic >= 0])
        )
        return find_subjects(passage, parts, mentions, self.genders)


def _name_phrases(passage: Passage, in_name: Flags, parts: Indices) -> Indices:
    """Number the terms so that neighbouring words of names share a number."""
    starts = [
        not (in_name[at] and in_name[at + 1] and parts[at] == parts[at + 1])
        or any(token.word.folded not in token.word.language.of for token in passage.between(*pair))
        for at, pair in enumerate(pairwise(passage.terms))
    ]
    return np.cumsum([0, *starts], dtype=np.intp)[: len(parts)]


def find_topics(question: Passage, reference: Passage, in_question: Vectors, repeats: Flags) -> Topics | None:
    """A list in the question counts only if the reference says something of its items one by one.

    `repeats` tells which of the question's terms are the same word as which.
    """
    parts = segments(reference)
    is_new = ~in_question.any(axis=0)
    found = None
    for names, is_contrast in islice(_lists(question), _MOST_TRIED):
        named = [pair for pair in zip(names, _telling(names, repeats), strict=True) if in_question[pair[1]].any()]
        if len(named) < 2 or (found and len(found.names) >= len(named)):
            continue
        topics = _narrowed(named, question, reference, in_question, parts)
        subjects = topics.subjects(reference, in_question, parts)
        # With no word such as "compare" to go by, a topic must open a statement.
        opens = is_contrast | (np.arange(len(parts)) - np.searchsorted(subjects.statements, subjects.statements) < 3)
        treated = [
            index
            for index in range(len(named))
            if (is_new & (own := subjects.owners == 1 << index)).any() and (own & subjects.points & opens).any()
        ]
        if len(treated) > 1:
            found = topics.only(treated)
    return found


def _lists(question: Passage) -> Iterator[tuple[list[list[int]], bool]]:
    """Each list of phrases, and whether its sentence asks for a contrast. In a long question only those that do."""
    asking = {at for span in question.find(lambda language: language.asks_contrast) for at in span}
    sentences = list(accumulate(token.starts_sentence for token in question.tokens))
    for _, own in groupby(range(len(question.terms)), key=lambda index: sentences[question.terms[index].first]):
        rows = list(own)
        is_contrast = any(sentences[at] == sentences[question.terms[rows[0]].first] for at in asking)
        if is_contrast or is_short(question):
            rows = [row for row in rows if question.terms[row].first not in asking]
            for first, *rest in _phrases(question, rows, is_contrast):
                names = [first[-_LONGEST_NAME:], *(phrase[:_LONGEST_NAME] for phrase in rest)]
                if 1 < len(names) <= _MOST_TOPICS and not any(_is_number(question, name) for name in names):
                    yield names, is_contrast


def _is_number(question: Passage, name: list[int]) -> bool:
    return all((quantity := question.terms[row].quantity) and not quantity.is_date for row in name)


def _phrases(question: Passage, rows: list[int], is_contrast: bool) -> list[list[list[int]]]:
    """Runs of phrases joined by "and", "or" or commas; in a contrast that has none, by "from", "with" and the like."""
    pairs = [(question.terms[before], question.terms[after]) for before, after in pairwise(rows)]
    joins = [any(is_joined(question, *pair, role) for role in (Role.AND, Role.OR)) for pair in pairs]
    lists = [[[row]] for row in rows[:1]]
    for row, (before, term), is_and in zip(rows[1:], pairs, joins, strict=True):
        link, language = question.between(before, term), term.word.language
        small = {token.word.folded for token in link} - language.articles
        gaps = {token.gap.strip() for token in [*link, term.token]}
        is_versus = not small.isdisjoint(language.versus) or any(token.role is Role.CONTENT for token in link)
        # "And how are they…" asks something new. "And what does…" may ask the same of another thing.
        earlier = {token.word.readings[-1] for token in question.tokens[: before.first]}
        fresh = {t.word.readings[-1] for t in link if t.role is Role.STOP} - earlier - language.of - language.articles
        if is_and and fresh and (len(lists[-1]) > 1 or not is_contrast or len(fresh) > 1):
            lists.append([[row]])
        elif is_and or gaps & {",", "،"} or (is_contrast and is_versus and not any(joins)):
            lists[-1].append([row])
        elif small <= language.of and ":" not in gaps:
            lists[-1][-1].append(row)
        else:
            lists.append([[row]])
    return lists


def _telling(names: list[list[int]], repeats: Flags) -> list[list[int]]:
    """In "plant cell and animal cell", "cell" tells nothing. A name that lies within another keeps its words."""
    return [
        [row for row in name if not any(repeats[row, other].any() for other in names if other is not name)] or name
        for name in names
    ]


def _narrowed(
    named: list[tuple[list[int], list[int]]],
    question: Passage,
    reference: Passage,
    in_question: Vectors,
    parts: Indices,
) -> Topics:
    """Drop the words that the list shares: "role" in "the role of the heart and the lungs".

    The words nearest the "and" name each topic. Others do too if the reference has them only beside those.
    """
    topics = Topics([name for name, _ in named], [rows for _, rows in named], [])
    size = min(map(len, topics.telling))
    cores = [topics.telling[0][-size:], *(rows[:size] for rows in topics.telling[1:])]
    cores[1:] = [
        core if in_question[core].any() else rows for core, rows in zip(cores[1:], topics.telling[1:], strict=True)
    ]
    genders = [_gender(question, core[0]) for core in cores]
    owners = Topics(topics.names, cores, genders).subjects(reference, in_question, parts).owners
    telling = []
    for index, (core, rows) in enumerate(zip(cores, topics.telling, strict=True)):
        places = {row: in_question[row] >= RELATED for row in rows}
        own = [row for row in rows if places[row].any() and (owners[places[row]] & 1 << index).all()]
        is_outer = index in (0, len(cores) - 1)
        telling.append([row for row in own if row in core or not is_outer] or (own if index else []) or core)
    names = [
        [row for row in name if row in rows or in_question[row].any()]
        for name, rows in zip(topics.names, telling, strict=True)
    ]
    return Topics(names, telling, genders)


def _gender(question: Passage, row: int) -> Gender | None:
    term = question.terms[row]
    before = question.tokens[term.first - 1].word.folded if term.first else ""
    return term.word.language.noun_gender(before, term.token.text)
