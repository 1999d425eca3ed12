"""Telling which question a column answers, by its text or else its number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz import fuzz

from nuqta.formats.people import Role
from nuqta.text.normalize import clean, fold

_LEAST_LIKENESS = 88
_LONGEST_COMPARED = 1000
_NUMBERED = r"(?:q|question|س|السوال|سوال)\s*(?:n°|no|رقم)?\s*"
_LEADING_NUMBER = re.compile(rf"^\s*(?:{_NUMBERED}\d+\s*[-.:)/]?|\d\d?\s*[-.:)/](?!\s*\d))")
_TRAILING_POINTS = re.compile(r"[(\[]\s*[\d.,]+\s*(?:pts?|points?|marks?|ن|نقطه?|نقاط)\s*[)\]]\W*$")
_ONLY_NUMBER = re.compile(rf"\s*(?:{_NUMBERED})?(\d[\d.]*?)[\s.:)]*")


@dataclass
class Column:
    header: str
    label: str  # its name in a row, and in messages
    role: Role
    # For answers, as far as the file tells.
    question: str = ""
    number: str = ""  # in a Moodle quiz
    reference: str = ""
    max_score: float | None = None
    marks: str | None = None  # the label of the column with its marks


class Pairing(NamedTuple):
    question: int  # its place
    is_sure: bool


def wording_key(text: str) -> str:
    """Without numbering, points, spacing and punctuation. Signs stay, since 2 + 3 is not 2 - 3, nor 1.5 15."""
    bare = _TRAILING_POINTS.sub("", _LEADING_NUMBER.sub("", fold(clean(text[:_LONGEST_COMPARED]).text)))
    return re.sub(r"[^\w+\-×÷/=<>%^√]|_", "", re.sub(r"(?<=\d)[.,](?=\d)", "d", bare))


def pair_columns(columns: Sequence[Column], questions: Sequence[tuple[str, str]]) -> dict[int, Pairing]:
    """A question is its id and its text. The result is by the column's place.

    Equal texts pair first, in their order. Then come texts that nearly match, and last the columns with no text.
    """
    pairs: dict[int, Pairing] = {}
    left = {place: wording_key(text) for place, (_, text) in enumerate(questions)}
    own = {place: wording_key(column.question) for place, column in enumerate(columns)}

    def take(column: int, candidates: list[int], *, is_sure: bool) -> None:
        if candidates and (is_sure or len(candidates) == 1):
            pairs[column] = Pairing(candidates[0], is_sure)
            del left[candidates[0]], own[column]

    for column, key in list(own.items()):
        take(column, [place for place, other in left.items() if key and key == other], is_sure=True)
    own = {place: key for place, key in own.items() if columns[place].role is Role.ANSWER}
    for column, key in list(own.items()):
        near = [place for place, other in left.items() if _is_near(key, other)]
        take(
            column, [place for place in near if sum(_is_near(k, left[place]) for k in own.values()) == 1], is_sure=False
        )
    for column in list(own):
        number, text = columns[column].number, columns[column].question
        written = _ONLY_NUMBER.fullmatch(fold(clean(text[:100]).text))
        name = written[1] if written else text.strip() or number
        take(column, [place for place in left if name and name == _number(questions[place][0])], is_sure=False)
    return pairs


def _number(question_id: str) -> str:
    written = _ONLY_NUMBER.fullmatch(fold(clean(question_id).text))
    return written[1] if written else question_id


def _is_near(column: str, question: str) -> bool:
    """Retyped with a slip; or a column with more around the question, such as its passage or its choices."""
    if len(question) >= 12 and (column.startswith(question) or column.endswith(question)):
        return True
    has_same_numbers = re.findall(r"\d+", column) == re.findall(r"\d+", question)
    return bool(column) and has_same_numbers and fuzz.ratio(column, question) >= _LEAST_LIKENESS
