"""The lists of phrases in a question that may be its topics: "between a stack and a queue"."""

from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from nuqta.answers.layout import is_joined, is_listed, is_short
from nuqta.text.language import Role
from nuqta.text.passage import Passage, Term

_MOST_TOPICS = 6
_LONGEST_NAME = 3  # terms

Phrase = list[int]  # terms of the question


class Listing(NamedTuple):
    names: list[Phrase]
    is_contrast: bool  # its sentence has a word such as "compare"


def find_lists(question: Passage) -> Iterator[Listing]:
    """A long question sets a scene, so there only a sentence that asks for a contrast counts."""
    asking = {at for span in question.find(lambda language: language.asks_contrast) for at in span}
    sentences = list(accumulate(token.starts_sentence for token in question.tokens))
    contrasts = {sentences[at] for at in asking}
    for sentence, own in groupby(range(len(question.terms)), key=lambda row: sentences[question.terms[row].first]):
        if (is_contrast := sentence in contrasts) or is_short(question):
            rows = [row for row in own if question.terms[row].first not in asking]
            for first, *rest in _runs_of_phrases(question, rows, is_contrast):
                names = [first[-_LONGEST_NAME:], *(phrase[:_LONGEST_NAME] for phrase in rest)]
                if 1 < len(names) <= _MOST_TOPICS and not any(_is_number(question, name) for name in names):
                    yield Listing(names, is_contrast)


def _is_number(question: Passage, name: Phrase) -> bool:
    return all((quantity := question.terms[row].quantity) and not quantity.is_date for row in name)


def _runs_of_phrases(question: Passage, rows: list[int], is_contrast: bool) -> list[list[Phrase]]:
    """Joined by "and", "or" or commas; in a contrast that has no "and", by "from", "with" and the like."""
    pairs = [(question.terms[before], question.terms[after]) for before, after in pairwise(rows)]
    joins = [any(is_joined(question, *pair, role) for role in (Role.AND, Role.OR)) for pair in pairs]
    runs = [[[row]] for row in rows[:1]]
    for row, (before, term), is_and in zip(rows[1:], pairs, joins, strict=True):
        link, language = question.between(before, term), term.word.language
        small = {token.word.folded for token in link} - language.articles
        is_versus = not small.isdisjoint(language.versus) or any(token.role is Role.CONTENT for token in link)
        # A first pair of things to compare may differ in one small word: "in a plant and of an animal".
        if is_and and _fresh_words(question, before, term) > (is_contrast and len(runs[-1]) == 1):
            runs.append([[row]])
        elif is_and or is_listed(question, row) or (is_contrast and is_versus and not any(joins)):
            runs[-1].append([row])
        elif small <= language.of and not any(":" in token.gap for token in [*link, term.token]):
            runs[-1][-1].append(row)
        else:
            runs.append([[row]])
    return runs


def _fresh_words(question: Passage, before: Term, term: Term) -> int:
    """Small words that the question has not used yet. "And how…" asks something new, "and what…" again the same."""
    language = term.word.language
    earlier = {token.word.readings[-1] for token in question.tokens[: before.first]}
    small = {token.word.readings[-1] for token in question.between(before, term) if token.role is Role.STOP}
    return len(small - earlier - language.of - language.articles)
