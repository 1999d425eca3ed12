"""A row of a table of questions, whether it comes from a file, a question bank or a Python program."""

import dataclasses
import math
import re
from collections.abc import Iterable, Mapping

from nuqta.answers.exact import right_choices
from nuqta.answers.rubric import parse_ideas
from nuqta.errors import InputError
from nuqta.exam import DEFAULT_STEP, Answer, Question
from nuqta.formats.tables import Columns, Row
from nuqta.formats.values import bounded, number
from nuqta.formats.workbooks import MOST_ROWS
from nuqta.text.normalize import clean

Records = Iterable[Mapping[str, object] | Question | Answer]

MOST_ALTERNATIVES = 50
MOST_CHOICES = 20
HIGHEST_MAXIMUM = 10_000
SMALLEST_STEP = 0.001
QUESTION_ID = ("رقم السؤال", "numéro de question", "n° question", "id question", "question number")
QUESTIONS = Columns(
    required={
        "question_id": QUESTION_ID,
        "question": ("السؤال", "énoncé"),
        "reference": ("الجواب النموذجي", "الإجابة النموذجية", "corrigé", "reference answer"),
        "max_score": ("النقطة القصوى", "barème", "note maximale", "maximum"),
    },
    optional={
        "step": ("الخطوة", "pas"),
        "ideas": ("الأفكار", "عناصر الإجابة", "idées", "éléments de réponse"),
        "choices": ("الاختيارات", "choix"),
    },
)


def rows_of(records: Records, name: str, columns: Columns) -> list[Row]:
    rows = []
    for place, item in enumerate(records, 1):
        row = Row(f"{name}, item", place, {})
        values = dataclasses.asdict(item) if isinstance(item, Question | Answer) else item
        if not isinstance(values, Mapping):
            raise row.error(f"expected a dict with {', '.join(columns.required)}, not {type(item).__name__}.")
        if missing := [column for column in columns.required if column not in values and column != "reference"]:
            raise row.error(f"there is no {missing[0]}.")
        if place > MOST_ROWS:
            raise row.error(f"a table may have {MOST_ROWS:,} rows. Split it by question.")
        rows.append(Row(row.origin, place, {column: _text(value, column) for column, value in values.items()}))
    return rows


def _text(value: object, column: str) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list | tuple):
        return ("\n" if column == "ideas" else " || ").join(map(str, value))
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def id_key(written: str) -> str:
    """Question ٣ is question 3, and so is the 3.0 that a data frame writes."""
    plain = written if written.isascii() and written.isprintable() else clean(written).text
    return re.sub(r"^(\d+)\.0$", r"\1", plain.strip())


def by_id(rows: Iterable[Row], column: str) -> Iterable[Row]:
    """The rows, each with an id of its own."""
    found: dict[str, Row] = {}
    for row in rows:
        if not (key := id_key(bounded(row, column))):
            raise row.error(f"the {column} is empty.")
        if (first := found.setdefault(key, row)) is not row:
            raise row.error(
                f'{column} "{row.text(column).strip()}" is already used in {first.place}. Give each row its own.'
            )
    return found.values()


def question_in(row: Row, choices: Iterable[str] = ()) -> Question:
    maximum = number(row, "max_score", row.text("max_score"))
    if not 0 < maximum <= HIGHEST_MAXIMUM:
        raise row.error(f'max_score "{row.text("max_score")}" must be above 0 and at most {HIGHEST_MAXIMUM:,}.')
    step = number(row, "step", row.text("step")) if row.text("step").strip() else min(DEFAULT_STEP, maximum)
    if not SMALLEST_STEP <= step <= maximum:
        raise row.error(f'step "{step:g}" must be between {SMALLEST_STEP} and the maximum of {maximum:g}.')
    reference = bounded(row, "reference")
    if reference.count("||") >= MOST_ALTERNATIVES:
        raise row.error(f"the reference may have {MOST_ALTERNATIVES} alternatives. Mark some answers instead.")
    ideas = bounded(row, "ideas")
    try:
        parse_ideas(ideas, maximum)
    except InputError as error:
        raise row.error(str(error)) from error
    listed = tuple(filter(None, map(str.strip, choices or re.split(r"\|\||\n", bounded(row, "choices")))))
    question = Question(
        row.text("question_id").strip(), bounded(row, "question"), reference, maximum, step, ideas, listed
    )
    if listed and not (2 <= len(listed) <= MOST_CHOICES and reference.strip() and None not in right_choices(question)):
        raise row.error(
            f"there must be 2 to {MOST_CHOICES} choices, joined by ||, and the reference must be one of them."
        )
    return question
