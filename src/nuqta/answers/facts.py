"""Finding the bare fact in a reference: the year, name or short list that is the whole answer."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from nuqta.answers.layout import Flags, in_brackets, is_category, is_joined, is_short, names
from nuqta.answers.reading import Reading
from nuqta.text.language import Role
from nuqta.text.passage import Passage
from nuqta.text.quantities import Kind

_MOST_TERMS = 6
_MOST_TERMS_IN_ITEM = 3
_MOST_WORDS_BESIDE_NUMBER = 4
_KINDS_BY_UNIT = {"century": Kind.CENTURY, "year": Kind.YEAR}


@dataclass(frozen=True, slots=True)
class Fact:
    items: list[list[int]]  # each a run of the reference's terms; all the items are needed
    is_number: bool = False
    is_name: bool = False  # has no synonyms, so other words are a wrong answer

    @property
    def terms(self) -> list[int]:
        return [index for item in self.items for index in item]


def find_fact(question: Passage, reference: Reading, given: Flags) -> Fact | None:
    passage = reference.passage
    new = [int(index) for index in np.flatnonzero(~given & ~in_brackets(passage))]
    numbers = [index for index in new if passage.terms[index].quantity]
    words = [index for index in new if index not in numbers and not is_category(passage.terms[index])]
    if numbers and not words and (is_short(question) or len(passage.terms) <= _MOST_TERMS):
        return Fact([[index] for index in _asked_numbers(question, passage, numbers)], is_number=True)
    if not new or question.has(lambda language: language.asks_reasons):
        return None
    asks_number = question.has(lambda language: language.asks_number)
    if not _asks_one_thing(question):
        return None
    amounts = [index for index in numbers if (q := passage.terms[index].quantity) and q.kind is not Kind.ORDINAL]
    if amounts and asks_number and len(words) <= _MOST_WORDS_BESIDE_NUMBER:
        return Fact([[index] for index in _asked_numbers(question, passage, amounts)], is_number=True)
    if not is_short(question) and len(passage.terms) > _MOST_TERMS_IN_ITEM:
        return None
    asks_name = question.has(lambda language: language.asks_name)
    items = _items(
        reference, [index for index in new if not is_category(passage.terms[index])] or new, given, asks_name
    )
    if len(words) > _MOST_TERMS or not items or max(map(len, items)) > _MOST_TERMS_IN_ITEM + asks_name:
        return None
    is_name = asks_name or bool(names(passage)[items[0]].all())
    is_list = len(items) > 1 and len(words) == sum(map(len, items))
    return Fact(items, is_name=is_name) if is_name or is_list or len(words) <= _MOST_TERMS_IN_ITEM else None


def _asks_one_thing(question: Passage) -> bool:
    marks = question.clean.count("?") + question.clean.count("؟")
    return marks <= 1 and not question.has(lambda language: language.asks_more)


def _asked_numbers(question: Passage, reference: Passage, numbers: list[int]) -> list[int]:
    """A question that asks for the year or the century does not need the rest of the date."""
    units = (term.word.language.units.get(term.word.readings[-1]) for term in question.terms if not term.quantity)
    kinds = {_KINDS_BY_UNIT[unit] for unit in units if unit in _KINDS_BY_UNIT}
    asked = [index for index in numbers if (quantity := reference.terms[index].quantity) and quantity.kind in kinds]
    return asked or numbers


def _items(reference: Reading, new: list[int], given: Flags, asks_name: bool) -> list[list[int]]:
    """Group the new terms into phrases, and leave out those that only reword the question."""
    passage = reference.passage
    phrases: list[list[list[int]]] = []  # each a list of items joined by "and" or commas
    for previous, index in zip([None, *new], new, strict=False):
        if previous is None or given[previous:index].any() or _has_copula(passage, previous, index):
            phrases.append([[index]])
        elif _starts_item(passage, previous, index):
            phrases[-1].append([index])
        else:
            phrases[-1][-1].append(index)
    is_name = names(passage)
    if asks_name:
        phrases = [[_without_description(passage, item, is_name) for item in phrase] for phrase in phrases]
    if len(phrases) == 1:
        return phrases[0]
    if not asks_name and given.sum() < len(new):
        return []

    def telling(phrase: list[list[int]]) -> tuple[bool, float]:
        terms = [index for item in phrase for index in item]
        opens_with_verb = terms[0] == 0 and len(terms) == 1 and _may_be_verb(passage, 0)
        return bool(is_name[terms].any()), float(reference.weights[terms].sum()) - opens_with_verb

    return max(phrases, key=telling)


def _has_copula(passage: Passage, previous: int, index: int) -> bool:
    between = passage.between(passage.terms[previous], passage.terms[index])
    return any(token.word.folded in token.word.language.copulas for token in between)


def _starts_item(passage: Passage, previous: int, index: int) -> bool:
    before, term = passage.terms[previous], passage.terms[index]
    return is_joined(passage, before, term, Role.AND) or before.token.clause != term.token.clause


def _may_be_verb(passage: Passage, index: int) -> bool:
    """An Arabic sentence opens with its verb, which has no article."""
    word = passage.terms[index].word
    return word.language.code == "ar" and not word.folded.startswith("ال")


def _without_description(passage: Passage, item: list[int], is_name: Flags) -> list[int]:
    """Keep the name in "the Egyptian writer Taha Hussein", with the ordinal that follows a name."""
    terms = passage.terms
    if terms[item[0]].word.language.code == "ar":
        follows_title = item[0] > 0 and is_category(terms[item[0] - 1])
        groups = [list(group) for _, group in groupby(item, key=lambda i: terms[i].word.folded.startswith("ال"))]
        if follows_title and len(groups) > 1 and terms[item[0]].word.folded.startswith("ال"):
            return item[len(groups[0]) :]
        leads_in = len(item) > 1 and item[0] == 0 and terms[item[1]].first > terms[0].last + 1
        return item[1:] if leads_in and _may_be_verb(passage, 0) else item
    named = [index for index in item if is_name[index] or terms[index].quantity or terms[index].token.text.istitle()]
    return named if is_name[item].any() else item
