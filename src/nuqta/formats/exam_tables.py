"""Turning a file of questions and a file of answers into valid rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from os import PathLike

from nuqta.exam import Answer, Question
from nuqta.formats import values
from nuqta.formats.banks import read_bank
from nuqta.formats.files import Fault, File, FileError, Note, NoteKind
from nuqta.formats.headers import Column, pair_columns
from nuqta.formats.mark_rows import TEACHER_SCORE
from nuqta.formats.mark_tables import unguarded
from nuqta.formats.people import Role
from nuqta.formats.question_rows import QUESTION_ID, QUESTIONS, Records, by_id, id_key, question_in, rows_of
from nuqta.formats.responses import Responses, find_responses, read_responses
from nuqta.formats.tables import Columns, Row, Tables

Table = str | PathLike[str] | Records

_ANSWERS = Columns(
    required={
        "answer_id": ("رقم الجواب", "رقم الإجابة", "numéro de réponse", "id réponse"),
        "question_id": QUESTION_ID,
        "answer": ("الجواب", "الإجابة", "réponse"),
    },
    optional={"score": ("النقطة", "note"), "pupil": ("التلميذ", "élève"), TEACHER_SCORE: ()},
)


def read_exam(
    questions: Table, answers: Table, *, keep_marks: bool = False, tell: Callable[[str], object] | None = None
) -> tuple[list[Question], list[Answer]]:
    """Raises `InputError` at the first bad row. `tell` is called with each thing that was left out or guessed."""
    if isinstance(questions, str | PathLike):
        bank = read_bank(File.at(questions))
        asked, notes = [entry.question for entry in bank.entries if entry.ending_share is None], bank.notes
        vowelling = (entry.question.question_id for entry in bank.entries if entry.ending_share is not None)
        notes += (
            Note(kind=NoteKind.UNUSABLE, subject=key, detail="Vowelling is marked in the web app.") for key in vowelling
        )
    else:
        asked, notes = list(map(question_in, by_id(rows_of(questions, "questions", QUESTIONS), "question_id"))), []
    if isinstance(answers, str | PathLike):
        answered = _read_answers(File.at(answers), asked, keep_marks, notes)
    else:
        answered = _answers(rows_of(answers, "answers", _ANSWERS), asked, is_csv=False)
    if tell:
        for note in notes:
            tell(str(note))
    return asked, answered


def _read_answers(file: File, asked: Sequence[Question], keep_marks: bool, notes: list[Note]) -> list[Answer]:
    table = (tables := Tables(file)).best(_ANSWERS.fit)
    if len(_ANSWERS.missing(table.header)) > 1:
        responses = read_responses(find_responses(tables, [question.question for question in asked]))
        if columns := _columns_of(asked, responses):
            answers = list(_from_responses(responses, asked, columns, keep_marks))
            notes += responses.notes
            return answers
    return _answers(table.named_rows(_ANSWERS), asked, is_csv=file.ending == ".csv")


def _answers(rows: Sequence[Row], asked: Sequence[Question], *, is_csv: bool) -> list[Answer]:
    questions, answers = {id_key(question.question_id): question for question in asked}, []
    for row in by_id((_from_output(row, is_csv) for row in rows), "answer_id"):
        written = values.bounded(row, "question_id").strip()
        if not (question := questions.get(id_key(written))):
            cause = f'question_id "{written}" is not among the questions. Correct it or add it.'
            raise row.error(cause if written else "the question_id is empty.")
        text, score = values.bounded(row, "answer"), values.score(row, "score", question.max_score)
        pupil = str(row.cells.get("pupil", "")).strip()
        answers.append(Answer(row.text("answer_id").strip(), question.question_id, text, score, pupil))
    return answers


def _from_output(row: Row, is_csv: bool) -> Row:
    """In a table that Nuqta wrote, `score` holds the model's marks too, and these must not pass for the teacher's."""
    if TEACHER_SCORE not in row.cells:
        return row
    cells = {
        column: unguarded(cell) if is_csv and isinstance(cell, str) else cell for column, cell in row.cells.items()
    }
    return Row(row.origin, row.number, {**cells, "score": cells[TEACHER_SCORE]})


def _columns_of(asked: Sequence[Question], responses: Responses) -> dict[int, Column]:
    """By the question's place. Empty if this is no table of responses at all."""
    pairs = pair_columns(responses.columns, [(question.question_id, question.question) for question in asked])
    columns = {}
    for place, column in enumerate(responses.columns):
        if pair := pairs.get(place):
            columns[pair.question], column.role = column, Role.ANSWER
            if not pair.is_sure:
                detail = asked[pair.question].question_id
                responses.notes.append(Note(kind=NoteKind.LOOSE_MATCH, subject=column.header, detail=detail))
        elif column.role is Role.ANSWER:
            responses.notes.append(Note(kind=NoteKind.COLUMN_UNUSED, subject=column.header))
    names_pupils = any(column.role not in (Role.ANSWER, Role.IGNORED) for column in responses.columns)
    missing = [question for place, question in enumerate(asked) if place not in columns]
    if missing and (columns or names_pupils):
        text = re.sub(r"\s+", " ", missing[0].question)[:60]
        raise FileError(
            Fault.NO_HEADER,
            f'{responses.name}: no column is headed with question {missing[0].question_id}, "{text}". Give the column '
            "that text or that id, or take the question out. "
            + " ".join(str(note) for note in responses.notes if note.kind is NoteKind.QUESTION_VARIES),
        )
    return columns


def _from_responses(
    responses: Responses, asked: Sequence[Question], columns: Mapping[int, Column], keep_marks: bool
) -> Iterator[Answer]:
    people = [responses.person(row) for row in responses.rows]
    labels = [" ".join(filter(None, [person.name, person.code or person.email])) for person in people]
    numbers: dict[str, list[int]] = defaultdict(list)
    for row, person in zip(responses.rows, people, strict=True):
        numbers[person.key].append(row.number)
    for row, person, label in zip(responses.rows, people, labels, strict=True):
        same = numbers[person.key]
        if label and same[1:2] == [row.number]:
            responses.notes.append(Note(kind=NoteKind.REPEATED, subject=label, detail=", ".join(map(str, same))))
        pupil = f"row {row.number}" if not label else f"{label} (row {row.number})" if len(same) > 1 else label
        for place, question in enumerate(asked):
            mark = responses.mark(row, columns[place], question.max_score) if keep_marks else None
            text = responses.answer(row, columns[place])
            yield Answer(f"{row.number}:{question.question_id}", question.question_id, text, mark, pupil)
    if not keep_marks and any(column.marks for column in columns.values()):
        responses.notes.append(Note(kind=NoteKind.MARKS_SET_ASIDE, subject=responses.name))
