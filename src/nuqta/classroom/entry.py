"""How a pupil gets in: the exam's link, then a personal code or a name."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from nuqta.classroom import checks, owned, rosters, sittings
from nuqta.classroom.database import writes
from nuqta.classroom.drafts import new_attempt
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.tables import Attempt, Ending, ExamMode, Pupil, Seat, Sitting, Stage, now
from nuqta.classroom.throttle import JOINS_BY_NAME, JOINS_BY_PUPIL, WRONG_CODES, Throttle
from nuqta.classroom.tokens import hashed, new_token

_SEAT_LASTS = timedelta(days=7)  # long enough for a phone that went home without a network to deliver


@dataclass(kw_only=True)
class Door:
    """What anyone with the link may know."""

    title: str
    stage: Stage
    allows_names: bool


def sitting_at(db: Session, link: str) -> Sitting:
    link = checks.text(link, "link", checks.LONGEST_NAME).lower()
    return owned.found(db.scalar(owned.live_sittings().where(Sitting.link == link)))


def door(db: Session, *, link: str) -> Door:
    sitting = sitting_at(db, link)
    return Door(title=sitting.exam.title, stage=sitting.stage, allows_names=sitting.exam.allows_names)


def identify(db: Session, throttle: Throttle, address: str, link: str, code: str) -> tuple[Sitting, Pupil]:
    """A code may be typed in any digits, with any spacing."""
    sitting = sitting_at(db, link)
    digits = "".join(str(int(sign)) for sign in checks.text(code, "code", checks.LONGEST_NAME) if sign.isdecimal())
    with throttle.guessing((WRONG_CODES, f"code {address} {sitting.id}")):
        in_class = select(Pupil).where(Pupil.class_id == sitting.class_id, Pupil.deleted_at.is_(None))
        if not (pupil := db.scalar(in_class.where(Pupil.code == digits))):
            raise RefusalError(Cause.WRONG_CODE)
    return sitting, pupil


def attempt_of(db: Session, sitting: Sitting, pupil_id: int) -> Attempt | None:
    return db.scalar(select(Attempt).where(Attempt.sitting_id == sitting.id, Attempt.pupil_id == pupil_id))


def join_by_code(db: Session, throttle: Throttle, address: str, *, link: str, code: str) -> str:
    """Returns the seat's token, as does `join_by_name`."""
    _, pupil = identify(db, throttle, address, link, code)
    throttle.spend(JOINS_BY_PUPIL, f"join {pupil.id}")
    return _seat(db, link, pupil.id)


@writes
def join_by_name(db: Session, throttle: Throttle, address: str, *, link: str, name: str) -> str:
    """Always as a new pupil with a new code: a name proves nothing, so it never opens anyone's work."""
    sitting = sitting_at(db, link)
    if not sitting.exam.allows_names:
        raise RefusalError(Cause.CODE_NEEDED)
    throttle.spend(JOINS_BY_NAME, f"name {address} {sitting.id}")
    (pupil,) = rosters.enrol(db, sitting.class_id, [name], is_unlisted=True)
    return _seat(db, link, pupil.id)


@writes
def _seat(db: Session, link: str, pupil_id: int) -> str:
    """After the closing, only those who began get a seat, to deliver what their phone still holds."""
    sitting = sitting_at(db, link)
    attempt, is_open = attempt_of(db, sitting, pupil_id), sitting.stage is Stage.OPEN
    if not is_open and (not attempt or attempt.ending in (Ending.ON_PAPER, Ending.IMPORTED)):
        raise RefusalError(Cause.NOT_OPEN)
    attempt = attempt or new_attempt(db, sitting.exam_id, sitting.id, pupil_id)
    if is_open and attempt.ending and sitting.exam.mode is not ExamMode.REAL:
        sittings.resume(db, attempt)
    token = new_token()
    db.execute(delete(Seat).where(Seat.expires_at < now()))
    db.add(Seat(token_hash=hashed(token), attempt_id=attempt.id, expires_at=now() + _SEAT_LASTS))
    return token


def seated(db: Session, token: str) -> Attempt | None:
    seat = db.scalar(select(Seat).where(Seat.token_hash == hashed(token), Seat.expires_at > now()))
    if not seat:
        return None
    attempt = seat.attempt
    holders = attempt.pupil, attempt.sitting.exam, attempt.sitting.school_class
    return None if any(holder.deleted_at for holder in holders) else attempt


@writes
def leave(db: Session, token: str) -> None:
    db.execute(delete(Seat).where(Seat.token_hash == hashed(token)))
