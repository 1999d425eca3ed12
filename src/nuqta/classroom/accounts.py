"""Teachers, their one-time invitations and their sessions."""

import unicodedata
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from threading import Semaphore

from pwdlib import PasswordHash
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from nuqta.classroom import checks
from nuqta.classroom.database import writes
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.tables import Login, Teacher, now
from nuqta.classroom.throttle import WRONG_PASSWORDS, WRONG_PASSWORDS_FOR_NAME_AT_ADDRESS, Throttle
from nuqta.classroom.tokens import hashed, new_token

SHORTEST_PASSWORD = 10
_LONGEST_PASSWORD = 500
_LOGIN_LASTS = timedelta(hours=12)
_INVITATION_LASTS = timedelta(days=7)
_ARGON2 = PasswordHash.recommended()
_HASHING = Semaphore(2)  # each hash takes 64 MB


@dataclass(kw_only=True)
class Account:
    id: int
    name: str
    username: str | None
    is_admin: bool


def account_of(db: Session, teacher_id: int) -> Account:
    teacher = db.get_one(Teacher, teacher_id)
    return Account(id=teacher.id, name=teacher.name, username=teacher.username, is_admin=teacher.is_admin)


def accounts(db: Session, teacher_id: int) -> list[Account]:
    _check_admin(db, teacher_id)
    return [account_of(db, teacher.id) for teacher in db.scalars(select(Teacher).order_by(Teacher.id)).all()]


def first_teacher(db: Session) -> Teacher | None:
    return db.scalar(select(Teacher).where(Teacher.is_admin))


@writes
def invite_first_teacher(db: Session, *, again: bool = False) -> str | None:
    """A new one-time token at each start, until the first account has been made. After that, only `again`."""
    teacher = first_teacher(db) or Teacher(name="", is_admin=True)
    db.add(teacher)
    return None if teacher.password_hash and not again else _invite(teacher)


@writes
def invite(db: Session, teacher_id: int, *, name: str) -> str:
    _check_admin(db, teacher_id)
    db.add(teacher := Teacher(name=checks.name(name)))
    return _invite(teacher)


@writes
def invite_again(db: Session, teacher_id: int, *, invited_id: int) -> str:
    """For a lost link or a forgotten password. The old password works until the link is used."""
    _check_admin(db, teacher_id)
    if not (teacher := db.get(Teacher, invited_id)):
        raise RefusalError(Cause.NOT_FOUND)
    return _invite(teacher)


def invited(db: Session, token: str) -> Account:
    teacher_id = db.scalar(
        select(Teacher.id).where(Teacher.invitation_hash == hashed(token), Teacher.invited_until > now())
    )
    if teacher_id is None:
        raise RefusalError(Cause.BAD_INVITATION)
    return account_of(db, teacher_id)


@writes
def accept_invitation(db: Session, *, token: str, name: str, username: str, password: str) -> str:
    """Returns a session's token, as do `sign_in` and `change_password`."""
    teacher, username = db.get_one(Teacher, invited(db, token).id), _folded(username)
    if db.scalar(select(Teacher.id).where(Teacher.username == username, Teacher.id != teacher.id)):
        raise RefusalError(Cause.USERNAME_TAKEN)
    teacher.name, teacher.username = checks.name(name), username
    return _set_password(db, teacher.id, password)


def sign_in(db: Session, throttle: Throttle, address: str, *, username: str, password: str) -> str:
    return _start_session(db, _verified(db, throttle, address, _folded(username), password))


def change_password(db: Session, throttle: Throttle, address: str, teacher_id: int, *, old: str, new: str) -> str:
    _verified(db, throttle, address, account_of(db, teacher_id).username or "", old)
    return _set_password(db, teacher_id, new)


def signed_in(db: Session, token: str) -> int | None:
    return db.scalar(select(Login.teacher_id).where(Login.token_hash == hashed(token), Login.expires_at > now()))


@writes
def sign_out(db: Session, token: str) -> None:
    db.execute(delete(Login).where(Login.token_hash == hashed(token)))


def _check_admin(db: Session, teacher_id: int) -> None:
    if not db.get_one(Teacher, teacher_id).is_admin:
        raise RefusalError(Cause.NOT_ADMIN)


def _invite(teacher: Teacher) -> str:
    token = new_token()
    teacher.invitation_hash, teacher.invited_until = hashed(token), now() + _INVITATION_LASTS
    return token


def _folded(username: str) -> str:
    return unicodedata.normalize("NFKC", checks.name(username, "username")).casefold()


def _normalized(password: str) -> str:
    return unicodedata.normalize("NFKC", checks.text(password, "password", _LONGEST_PASSWORD))


@cache
def _decoy_hash() -> str:
    """Checked for an unknown name, so that the time taken does not tell which names exist."""
    return _ARGON2.hash(new_token())


def _verified(db: Session, throttle: Throttle, address: str, username: str, password: str) -> int:
    teacher = db.scalar(select(Teacher).where(Teacher.username == username))
    allowances = (
        (WRONG_PASSWORDS_FOR_NAME_AT_ADDRESS, f"{address} {username}"),
        (WRONG_PASSWORDS, f"at {address}"),
        (WRONG_PASSWORDS, f"for {username}"),
    )
    with _HASHING, throttle.guessing(*allowances):
        stored = teacher.password_hash if teacher else None
        if not _ARGON2.verify(_normalized(password), stored or _decoy_hash()) or not teacher:
            raise RefusalError(Cause.WRONG_PASSWORD)
    return teacher.id


@writes
def _set_password(db: Session, teacher_id: int, password: str) -> str:
    if len(password) < SHORTEST_PASSWORD:
        raise RefusalError(Cause.SHORT_PASSWORD, limit=SHORTEST_PASSWORD)
    teacher = db.get_one(Teacher, teacher_id)
    teacher.password_hash = _ARGON2.hash(_normalized(password))
    teacher.invitation_hash = teacher.invited_until = None
    db.execute(delete(Login).where(Login.teacher_id == teacher_id))
    return _start_session(db, teacher_id)


@writes
def _start_session(db: Session, teacher_id: int) -> str:
    token = new_token()
    db.execute(delete(Login).where(Login.expires_at < now()))
    db.add(Login(token_hash=hashed(token), teacher_id=teacher_id, expires_at=now() + _LOGIN_LASTS))
    return token
