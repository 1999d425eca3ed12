"""Classes, pupils and their codes."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session, selectinload

from nuqta.classroom import checks, owned
from nuqta.classroom.database import writes
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.tables import Attempt, Pupil, SchoolClass, Seat
from nuqta.classroom.tokens import new_code

MOST_PUPILS = 3000  # in a class


@dataclass(kw_only=True)
class ListedPupil:
    id: int
    name: str
    code: str
    is_unlisted: bool
    school_code: str
    email: str


@dataclass(kw_only=True)
class Roster:
    id: int
    name: str
    size: int
    pupils: list[ListedPupil]


def rosters(db: Session, teacher_id: int) -> list[Roster]:
    query = owned.classes(teacher_id).options(selectinload(SchoolClass.pupils)).order_by(SchoolClass.id)
    return [_roster(row) for row in db.scalars(query)]


def roster(db: Session, teacher_id: int, *, class_id: int) -> Roster:
    return _roster(owned.school_class(db, teacher_id, class_id))


def _roster(row: SchoolClass) -> Roster:
    pupils = [
        ListedPupil(
            id=p.id, name=p.name, code=p.code, is_unlisted=p.is_unlisted, school_code=p.school_code, email=p.email
        )
        for p in row.pupils
    ]
    return Roster(id=row.id, name=row.name, size=len(pupils), pupils=pupils)


@writes
def create_class(db: Session, teacher_id: int, *, name: str, pupils: Sequence[str] = ()) -> int:
    db.add(row := SchoolClass(teacher_id=teacher_id, name=checks.name(name)))
    db.flush()
    add_pupils(db, teacher_id, class_id=row.id, names=pupils)
    return row.id


@writes
def rename_class(db: Session, teacher_id: int, *, class_id: int, name: str) -> None:
    owned.school_class(db, teacher_id, class_id).name = checks.name(name)


@writes
def add_pupils(db: Session, teacher_id: int, *, class_id: int, names: Sequence[str]) -> None:
    enrol(db, owned.school_class(db, teacher_id, class_id).id, [name for name in names if name.strip()])


def enrol(db: Session, class_id: int, names: Sequence[str], *, is_unlisted: bool = False) -> list[Pupil]:
    size = db.scalar(select(func.count()).where(Pupil.class_id == class_id, Pupil.deleted_at.is_(None))) or 0
    checks.count(size + len(names), "pupils", MOST_PUPILS)
    pupils = [
        Pupil(class_id=class_id, name=checks.name(name), code=code, is_unlisted=is_unlisted)
        for name, code in zip(names, _free_codes(db, class_id, len(names)), strict=True)
    ]
    db.add_all(pupils)
    db.flush()
    return pupils


def _free_codes(db: Session, class_id: int, count: int) -> set[str]:
    taken, codes = set(db.scalars(select(Pupil.code).where(Pupil.class_id == class_id))), set[str]()
    while len(codes) < count:
        codes |= {new_code()} - taken
    return codes


@writes
def rename_pupil(db: Session, teacher_id: int, *, pupil_id: int, name: str) -> None:
    pupil = owned.pupil(db, teacher_id, pupil_id)
    pupil.name, pupil.is_unlisted = checks.name(name), False


@writes
def identify_pupil(db: Session, teacher_id: int, *, pupil_id: int, school_code: str, email: str) -> None:
    pupil = owned.pupil(db, teacher_id, pupil_id)
    pupil.school_code, pupil.email = (
        checks.text(text, "name", checks.LONGEST_NAME).strip() for text in (school_code, email)
    )


@writes
def renew_code(db: Session, teacher_id: int, *, pupil_id: int) -> None:
    """Whoever had the old code is signed out."""
    pupil = owned.pupil(db, teacher_id, pupil_id)
    (pupil.code,) = _free_codes(db, pupil.class_id, 1)
    db.execute(delete(Seat).where(Seat.attempt_id.in_(select(Attempt.id).where(Attempt.pupil_id == pupil.id))))


@writes
def merge_pupil(db: Session, teacher_id: int, *, pupil_id: int, into_id: int) -> None:
    """Give the work of someone who joined by name to a pupil of the list, whose code then shows its results."""
    guest, pupil = owned.pupil(db, teacher_id, pupil_id), owned.pupil(db, teacher_id, into_id)
    if not guest.is_unlisted or pupil.is_unlisted or guest.class_id != pupil.class_id:
        raise RefusalError(Cause.NOT_FOUND)
    sittings = db.scalars(select(Attempt.sitting_id).where(Attempt.pupil_id.in_([guest.id, pupil.id]))).all()
    if len(sittings) > len(set(sittings)):
        raise RefusalError(Cause.HAS_ATTEMPT)
    db.execute(update(Attempt).where(Attempt.pupil_id == guest.id).values(pupil_id=pupil.id))
    db.delete(guest)
