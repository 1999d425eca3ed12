"""Turning a table of questions and a table of answers into valid rows."""

import dataclasses
import math
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from nuqta.answers.rubric import parse_ideas
from nuqta.errors import InputError
from nuqta.exam import DEFAULT_STEP, Answer, Question
from nuqta.formats.mark_rows import TEACHER_SCORE
from nuqta.formats.mark_tables import unguarded
from nuqta.formats.tables import MOST_ROWS, Columns, Row, read_table
from nuqta.text.normalize import clean

Table = str | PathLike[str] | Iterable[Mapping[str, object] | Question | Answer]

LONGEST = {
    "answer": 20_000,
    "question": 50_000,
    "reference": 10_000,
    "ideas": 10_000,
    "answer_id": 200,
    "question_id": 200,
}
MOST_ALTERNATIVES = 50
HIGHEST_MAXIMUM = 10_000
SMALLEST_STEP = 0.001
_NUMBER = r"(?:\d{1,15}(?:[.,،]\d*)?|[.,]\d+)(?:[eE][-+]?\d\d?)?"
_QUESTION_ID = ("رقم السؤال", "numéro de question", "n° question", "id question", "question number")
_QUESTIONS = Columns(
    required={
        "question_id": _QUESTION_ID,
        "question": ("السؤال", "énoncé"),
        "reference": ("الجواب النموذجي", "الإجابة النموذجية", "corrigé", "reference answer"),
        "max_score": ("النقطة القصوى", "barème", "note maximale", "maximum"),
    },
    optional={"step": ("الخطوة", "pas"), "ideas": ("الأفكار", "عناصر الإجابة", "idées", "éléments de réponse")},
)
_ANSWERS = Columns(
    required={
        "answer_id": ("رقم الجواب", "رقم الإجابة", "numéro de réponse", "id réponse"),
        "question_id": _QUESTION_ID,
        "answer": ("الجواب", "الإجابة", "réponse"),
    },
    optional={"score": ("النقطة", "note"), TEACHER_SCORE: ()},
)


def read_exam(questions: Table, answers: Table) -> tuple[list[Question], list[Answer]]:
    """Raises `InputError`, naming the file, row and cause, at the first bad row."""
    question_rows = _by_id(_rows(questions, "questions", _QUESTIONS), "question_id")
    asked = {key: _question(row) for key, row in question_rows.items()}
    is_csv = isinstance(answers, str | PathLike) and Path(answers).suffix.lower() == ".csv"
    answer_rows = _by_id((_from_output(row, is_csv) for row in _rows(answers, "answers", _ANSWERS)), "answer_id")
    return list(asked.values()), [_answer(row, asked) for row in answer_rows.values()]


def _rows(table: Table, name: str, columns: Columns) -> list[Row]:
    if isinstance(table, str | PathLike):
        return read_table(Path(table), columns)
    rows = []
    for number, item in enumerate(table, 1):
        place = f"{name}, item {number}"
        values = dataclasses.asdict(item) if isinstance(item, Question | Answer) else item
        if not isinstance(values, Mapping):
            raise InputError(f"{place}: expected a dict with {', '.join(columns.required)}, not {type(item).__name__}.")
        if missing := [column for column in columns.required if column not in values and column != "reference"]:
            raise InputError(f"{place}: there is no {missing[0]}.")
        if number > MOST_ROWS:
            raise InputError(f"{place}: a table may have {MOST_ROWS:,} rows. Split it by question.")
        rows.append(Row(place, {column: _text(value, column) for column, value in values.items()}))
    return rows


def _text(value: object, column: str) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, list | tuple):
        return ("\n" if column == "ideas" else " || ").join(map(str, value))
    return repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value)


def _from_output(row: Row, is_csv: bool) -> Row:
    """In a table that Nuqta wrote, `score` holds the model's marks too, and these must not pass for the teacher's."""
    if TEACHER_SCORE not in row.cells:
        return row
    cells = {
        column: unguarded(cell) if is_csv and isinstance(cell, str) else cell for column, cell in row.cells.items()
    }
    return Row(row.place, {**cells, "score": cells[TEACHER_SCORE]})


def _bounded(row: Row, column: str) -> str:
    text = row.text(column)
    if len(text) > LONGEST[column]:
        raise row.error(
            f"the {column} has {len(text):,} characters, and the limit is {LONGEST[column]:,}. "
            "Shorten it, or look for an unclosed quotation mark."
        )
    return text


def _id_key(row: Row, column: str) -> str:
    """Question ٣ is question 3, and so is the 3.0 that a data frame writes."""
    key = re.sub(r"^(\d+)\.0$", r"\1", clean(_bounded(row, column)).text.strip())
    if not key:
        raise row.error(f"the {column} is empty.")
    return key


def _by_id(rows: Iterable[Row], column: str) -> dict[str, Row]:
    found: dict[str, Row] = {}
    for row in rows:
        if (first := found.setdefault(_id_key(row, column), row)) is not row:
            raise row.error(
                f'{column} "{row.text(column).strip()}" is already used in {first.place}. Give each row its own.'
            )
    return found


def _question(row: Row) -> Question:
    maximum = _number(row, "max_score", row.text("max_score"))
    if not 0 < maximum <= HIGHEST_MAXIMUM:
        raise row.error(f'max_score "{row.text("max_score")}" must be above 0 and at most {HIGHEST_MAXIMUM:,}.')
    step = _number(row, "step", row.text("step")) if row.text("step").strip() else min(DEFAULT_STEP, maximum)
    if not SMALLEST_STEP <= step <= maximum:
        raise row.error(f'step "{step:g}" must be between {SMALLEST_STEP} and the maximum of {maximum:g}.')
    reference = _bounded(row, "reference")
    if reference.count("||") >= MOST_ALTERNATIVES:
        raise row.error(f"the reference may have {MOST_ALTERNATIVES} alternatives. Mark some answers instead.")
    ideas = _bounded(row, "ideas")
    try:
        parse_ideas(ideas, maximum)
    except InputError as error:
        raise row.error(str(error)) from error
    return Question(row.text("question_id").strip(), _bounded(row, "question"), reference, maximum, step, ideas)


def _answer(row: Row, questions: Mapping[str, Question]) -> Answer:
    question = questions.get(_id_key(row, "question_id"))
    if question is None:
        raise row.error(
            f'question_id "{row.text("question_id").strip()}" is not among the questions. Correct it or add it.'
        )
    return Answer(row.text("answer_id").strip(), question.question_id, _bounded(row, "answer"), _score(row, question))


def _score(row: Row, question: Question) -> float | None:
    written = row.text("score")
    points, slash, out_of = clean(written).text.strip().partition("/")
    if not points and not slash:
        return None
    score, maximum = _number(row, "score", points), question.max_score
    if slash and _number(row, "score", out_of) != maximum:
        raise row.error(
            f'score "{written}" is not out of this question\'s maximum of {maximum:g}. Write the points alone.'
        )
    if score > maximum:
        raise row.error(f'score "{written}" is above this question\'s maximum of {maximum:g}.')
    return score


def _number(row: Row, column: str, written: str) -> float:
    digits = clean(written[:100]).text.strip()
    if not re.fullmatch(_NUMBER, digits):
        leave = "" if column == "max_score" else ", or leave the cell empty"
        raise row.error(f'{column} "{row.text(column)[:40]}" is not a number from 0 up. Write it like 2 or 1.5{leave}.')
    return float(re.sub("[,،]", ".", digits))
