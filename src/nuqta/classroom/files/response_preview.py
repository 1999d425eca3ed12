"""A file of responses as Nuqta would import it: what each column holds, and whose each row is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import select
from sqlalchemy.orm import Session

from nuqta.classroom import checks, owned, rosters
from nuqta.classroom.files.pupil_rows import Advice, Candidate, FileRow, advise, candidates_of
from nuqta.classroom.files.transfer import Transfer
from nuqta.classroom.papers import to_vowel
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.tables import Attempt, Exam, Pupil, SchoolClass, Sitting
from nuqta.formats.files import Note
from nuqta.formats.headers import pair_columns
from nuqta.formats.people import Role
from nuqta.formats.responses import Responses, find_responses, read_responses
from nuqta.formats.tables import Tables

_SAMPLES, _LONGEST_SAMPLE = 3, 80
_USUAL_POINTS = 2
_MOST_CLASSES = 100


@dataclass(kw_only=True)
class ColumnChoice:
    """Answers go to one of the exam's questions, or else to a new one that has the other three fields."""

    role: Role
    question_id: int | None = None
    text: str = ""
    reference: str = ""
    max_score: float = _USUAL_POINTS


@dataclass(kw_only=True)
class FileColumn:
    header: str
    samples: list[str]
    guess: ColumnChoice
    is_doubtful: bool
    is_bookkeeping: bool  # marks, feedback and the like
    has_marks: bool


@dataclass(kw_only=True)
class ResponsePreview:
    columns: list[FileColumn]
    rows: list[FileRow]
    pupils: list[Candidate]
    notes: list[Note]


def preview(
    db: Session,
    teacher_id: int,
    *,
    exam_id: int,
    file: Transfer,
    class_ids: Sequence[int],
    roles: Sequence[Role] | None = None,
) -> ResponsePreview:
    """`roles` correct the guessed ones, for finding the pupils."""
    exam, pupils = owned.exam(db, teacher_id, exam_id), pupils_of(db, teacher_id, class_ids)
    responses = read(exam, file)
    prints, columns = responses.fingerprints(), _columns(exam, responses)
    set_roles(responses, roles or [column.guess.role for column in columns])
    earlier = imported_rows(db, exam)
    imported = {row.number: earlier[key] for row, key in zip(responses.rows, prints, strict=True) if key in earlier}
    pupils = list(dict.fromkeys([*pupils, *imported.values()]))
    people = {row.number: responses.person(row) for row in responses.rows}
    rows = advise(people, pupils, Advice.ASK if pupils else Advice.NEW, imported)
    labels = [column.label for column in responses.columns if column.role is Role.ANSWER]
    for shown, row in zip(rows, responses.rows, strict=True):
        written = " | ".join(str(row.cells.get(label, ""))[:_LONGEST_SAMPLE] for label in labels[:_SAMPLES])
        shown.detail = "\n".join(filter(None, [responses.time(row)[:_LONGEST_SAMPLE], written]))
    return ResponsePreview(columns=columns, rows=rows, pupils=candidates_of(pupils), notes=responses.notes)


def imported_rows(db: Session, exam: Exam) -> dict[str, Pupil]:
    """By fingerprint."""
    own = select(Attempt.imported_row, Pupil).join(Attempt.pupil).join(Attempt.sitting).join(Pupil.school_class)
    live = own.where(Sitting.exam_id == exam.id, Pupil.deleted_at.is_(None), SchoolClass.deleted_at.is_(None))
    return {key: pupil for key, pupil in db.execute(live) if key}


def pupils_of(db: Session, teacher_id: int, class_ids: Sequence[int]) -> list[Pupil]:
    checks.count(class_ids, "classes", _MOST_CLASSES)
    return [pupil for key in dict.fromkeys(class_ids) for pupil in owned.school_class(db, teacher_id, key).pupils]


def read(exam: Exam, file: Transfer) -> Responses:
    responses = read_responses(find_responses(Tables(file.file()), [q.content.text for q in exam.questions]))
    checks.count(responses.rows, "pupils", rosters.MOST_PUPILS)
    return responses


def set_roles(responses: Responses, roles: Sequence[Role]) -> None:
    if len(roles) != len(responses.columns):
        raise RefusalError(Cause.WRONG_STATE)
    for column, role in zip(responses.columns, roles, strict=True):
        column.role = role


def _columns(exam: Exam, responses: Responses) -> list[FileColumn]:
    """A column goes where it went last time. In an exam that has questions, one that matches none is left out."""
    questions = exam.questions
    pairs = pair_columns(
        responses.columns, [(str(at), q.content.text + to_vowel(q.content)) for at, q in enumerate(questions, 1)]
    )
    targets = {place: (questions[pair.question].id, pair.is_sure) for place, pair in pairs.items()}
    for place, column in enumerate(responses.columns):
        if earlier := next((q.id for q in questions if q.imported_column == column_key(place, column.header)), None):
            targets = {at: target for at, target in targets.items() if target[0] != earlier} | {place: (earlier, True)}
    columns = []
    for place, column in enumerate(responses.columns):
        question_id, is_sure = targets.get(place, (None, column.role is not Role.ANSWER or not questions))
        guess = ColumnChoice(
            role=Role.ANSWER if question_id else column.role if is_sure else Role.IGNORED,
            question_id=question_id,
            text=column.question or column.header,
            reference=column.reference,
            max_score=column.max_score or _USUAL_POINTS,
        )
        cells = (
            text[:_LONGEST_SAMPLE] for row in responses.rows if (text := str(row.cells.get(column.label, "")).strip())
        )
        columns.append(
            FileColumn(
                header=column.header,
                samples=list(islice(cells, _SAMPLES)),
                guess=guess,
                is_doubtful=not is_sure,
                is_bookkeeping=not question_id and column.role in (Role.IGNORED, Role.TIME),
                has_marks=bool(column.marks),
            )
        )
    return columns


def column_key(place: int, header: str) -> str:
    return f"{place} {' '.join(header.split())[: checks.LONGEST_NOTE]}"
