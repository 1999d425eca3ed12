"""Who is asking: the request's cookies and address, beside its database session."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import strawberry
from fastapi import Request, Response
from sqlalchemy.orm import Session

from nuqta.classroom import accounts
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.throttle import Throttle

LOGIN_COOKIE = "nuqta_teacher"
SEAT_COOKIE = "nuqta_pupil"


@dataclass
class Context:
    db: Session
    throttle: Throttle
    request: Request
    response: Response
    public_url: str | None

    @cached_property
    def signed_in(self) -> int | None:
        return accounts.signed_in(self.db, self.login)

    @property
    def teacher(self) -> tuple[Session, int]:
        """The first arguments of every teacher's service."""
        if self.signed_in is None:
            raise RefusalError(Cause.NOT_SIGNED_IN)
        return self.db, self.signed_in

    @property
    def anyone(self) -> tuple[Session, Throttle, str]:
        """The first arguments of every service that is limited by address."""
        return self.db, self.throttle, self.request.client.host if self.request.client else ""

    @property
    def login(self) -> str:
        return self.request.cookies.get(LOGIN_COOKIE, "")

    @property
    def seat(self) -> str:
        return self.request.cookies.get(SEAT_COOKIE, "")

    @property
    def url(self) -> str:
        """Where other people's devices reach this server."""
        return self.public_url or str(self.request.base_url).rstrip("/")

    def set_cookie(self, name: str, token: str) -> None:
        """It ends when the browser closes. An empty token removes it."""
        is_https = self.request.url.scheme == "https"
        self.response.set_cookie(name, token, None if token else 0, httponly=True, samesite="strict", secure=is_https)


Info = strawberry.Info[Context, None]


def field(resolver: Callable[..., object]) -> object:
    """A query or mutation, described in the schema by its docstring."""
    return strawberry.field(resolver, description=resolver.__doc__)
