"""Results as a workbook, a Moodle gradebook, a filled Massar sheet, and a sheet of feedback for each pupil."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy.orm import Session, contains_eager, undefer_group

from nuqta.classroom import checks, owned, results
from nuqta.classroom.feedback import mark_of
from nuqta.classroom.files.pupil_rows import (
    Advice,
    Candidate,
    FileRow,
    RowChoice,
    advise,
    candidates_of,
    chosen,
    person_of,
)
from nuqta.classroom.files.transfer import Transfer, download
from nuqta.classroom.grading import status_of
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.scorers import scorer_of
from nuqta.classroom.standing import MarkState, is_absent, score_of, state_of
from nuqta.classroom.tables import Answer, Attempt, Pupil, Sitting, Stage
from nuqta.formats.cell_patch import with_numbers
from nuqta.formats.massar import read_massar
from nuqta.formats.moodle_grades import write_moodle_grades
from nuqta.formats.papers import MarkedAnswer, MarkedPaper, rounded
from nuqta.formats.question_rows import HIGHEST_MAXIMUM
from nuqta.formats.results_workbook import write_results
from nuqta.formats.values import number_in
from nuqta.text.passage import language_of

_MASSAR_STEP = "0.25"


class MoodleKey(StrEnum):
    EMAIL = "email"
    CODE = "code"


@dataclass(kw_only=True)
class MoodleGrades:
    file: Transfer
    left_out: list[str]  # pupils who have a total, and nothing that Moodle would know them by


@dataclass(kw_only=True)
class MassarColumn:
    number: int
    title: str
    maximum: float | None
    filled: int


@dataclass(kw_only=True)
class MassarPreview:
    class_name: str
    columns: list[MassarColumn]
    rows: list[FileRow]
    pupils: list[Candidate]
    absent_ids: list[int]


def _answers(db: Session, sitting: Sitting) -> dict[Pupil, list[Answer]]:
    """In the order of the questions; none for a pupil who handed in nothing."""
    own = owned.submitted_answers().where(Attempt.sitting_id == sitting.id).options(undefer_group("feedback"))
    by_pupil: dict[int, dict[int, Answer]] = defaultdict(dict)
    for answer in db.scalars(own.options(contains_eager(Answer.attempt))):
        by_pupil[answer.attempt.pupil_id][answer.question_id] = answer
    papers = {
        p: [by_pupil[p.id][q.id] for q in sitting.exam.questions if p.id in by_pupil]
        for p in sitting.school_class.pupils
    }
    return {pupil: [] if own and is_absent(own[0].attempt, own) else own for pupil, own in papers.items()}


def _papers(db: Session, sitting: Sitting) -> dict[Pupil, MarkedPaper]:
    def marked(answer: Answer) -> MarkedAnswer:
        content, state, mark = answer.question.content, state_of(answer), mark_of(answer)
        text, comment = answer.text and scorer_of(content).shown(content, answer.text), mark.comment if mark else ""
        is_blank = state is MarkState.BLANK
        return MarkedAnswer(text, score_of(answer), is_blank, not state.is_final, comment, answer.teacher_comment)

    name, is_over = sitting.school_class.name, sitting.stage is not Stage.OPEN
    return {
        pupil: MarkedPaper(person_of(pupil), list(map(marked, answers)), name, is_absent=is_over and not answers)
        for pupil, answers in _answers(db, sitting).items()
    }


def _final_shares(db: Session, sitting: Sitting) -> dict[Pupil, float]:
    """Of the maximum, for those who were present."""
    papers, most = _papers(db, sitting), sum(question.content.max_score for question in sitting.exam.questions)
    if sitting.stage is Stage.OPEN or any(paper.open_marks for paper in papers.values()):
        raise RefusalError(Cause.NOT_FINAL)
    if status_of(sitting.exam).is_busy:
        raise RefusalError(Cause.STILL_GRADING)
    return {pupil: paper.points / most for pupil, paper in papers.items() if paper.has_total}


def workbook(db: Session, teacher_id: int, *, exam_id: int, sitting_id: int | None = None) -> Transfer:
    """In the exam's language; for one class, or all."""
    exam = owned.exam(db, teacher_id, exam_id)
    given = db.scalars(owned.live_sittings().where(Sitting.exam_id == exam.id)).all()
    given = given if sitting_id is None else [owned.found({sitting.id: sitting for sitting in given}.get(sitting_id))]
    asked = [scorer_of(q.content).as_question(str(number), q.content) for number, q in enumerate(exam.questions, 1)]
    papers = [paper for sitting in given for paper in _papers(db, sitting).values()]
    data = write_results(asked, papers, exam.scale, language_of(" ".join(question.question for question in asked)))
    return download(f"{exam.title if sitting_id is None else _name(given[0])}.xlsx", data)


def _name(sitting: Sitting) -> str:
    return f"{sitting.exam.title[:60]} - {sitting.school_class.name[:40]}"


def moodle_grades(db: Session, teacher_id: int, *, sitting_id: int, key: MoodleKey) -> MoodleGrades:
    """One pupil whom Moodle does not know stops its whole import, so those with no key are left out."""
    sitting = owned.sitting(db, teacher_id, sitting_id)
    exam, shares = sitting.exam, _final_shares(db, sitting)
    keys = {pupil: pupil.email if key is MoodleKey.EMAIL else pupil.school_code for pupil in shares}
    totals = [(keys[pupil], rounded(share * exam.scale)) for pupil, share in shares.items() if keys[pupil]]
    data = write_moodle_grades(exam.title, exam.scale, totals, by_email=key is MoodleKey.EMAIL)
    return MoodleGrades(file=download(f"{_name(sitting)}.csv", data), left_out=[p.name for p in shares if not keys[p]])


def preview_massar(db: Session, teacher_id: int, *, sitting_id: int, file: Transfer) -> MassarPreview:
    sitting = owned.sitting(db, teacher_id, sitting_id)
    shares, sheet, pupils = _final_shares(db, sitting), read_massar(file.file()), sitting.school_class.pupils
    columns = [
        MassarColumn(number=c.number, title=c.title, maximum=c.maximum, filled=len(c.values)) for c in sheet.columns
    ]
    return MassarPreview(
        class_name=sheet.class_name,
        columns=columns,
        rows=advise(sheet.pupils, pupils, Advice.ASK),
        pupils=candidates_of(pupils),
        absent_ids=[pupil.id for pupil in pupils if pupil not in shares],
    )


def fill_massar(
    db: Session,
    teacher_id: int,
    *,
    sitting_id: int,
    file: Transfer,
    column: int,
    maximum: float,
    rows: Sequence[RowChoice],
    overwrites: bool = False,
) -> Transfer:
    """An absent pupil's cell is left as it is."""
    sitting = owned.sitting(db, teacher_id, sitting_id)
    shares, sheet = _final_shares(db, sitting), read_massar(opened := file.file())
    target = owned.found(next((own for own in sheet.columns if own.number == column), None))
    top = checks.number(maximum, "scale", 1, target.maximum or HIGHEST_MAXIMUM)
    pupils = chosen(rows, sheet.pupils, sitting.school_class.pupils)
    marks = {row: min(top, rounded(shares[p] * top, _MASSAR_STEP)) for row, p in pupils.items() if p in shares and p}
    differing = {row for row, value in target.values.items() if row in marks and number_in(value) != marks[row]}
    if (clashes := differing | (target.absences & marks.keys())) and not overwrites:
        raise RefusalError(Cause.WOULD_OVERWRITE, limit=len(clashes))
    return download(opened.name, with_numbers(opened, sheet.name, column, marks))


def feedback_sheets(db: Session, teacher_id: int, *, sitting_id: int) -> list[results.Results]:
    """What each pupil who was present would see after the release."""
    sitting = owned.sitting(db, teacher_id, sitting_id)
    return [results.results_of(sitting.exam, pupil, own) for pupil, own in _answers(db, sitting).items() if own]
