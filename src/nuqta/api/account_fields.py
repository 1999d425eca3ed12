"""Signing in, and teachers' accounts."""

import strawberry

from nuqta.api.context import LOGIN_COOKIE, Info, field
from nuqta.api.types import Link
from nuqta.classroom import accounts

INVITATION_PATH = "/welcome#"  # browsers do not send what follows #, so the token stays out of logs


@strawberry.type
class AccountQueries:
    @field
    def me(self, info: Info) -> accounts.Account | None:
        """The signed-in teacher, or null."""
        return accounts.account_of(*info.context.teacher) if info.context.signed_in else None

    @field
    def invited(self, info: Info, token: str) -> accounts.Account:
        return accounts.invited(info.context.db, token)

    @field
    def teachers(self, info: Info) -> list[accounts.Account]:
        """For the first account only."""
        return accounts.accounts(*info.context.teacher)


@strawberry.type
class AccountMutations:
    @field
    def sign_in(self, info: Info, username: str, password: str) -> None:
        info.context.set_cookie(
            LOGIN_COOKIE, accounts.sign_in(*info.context.anyone, username=username, password=password)
        )

    @field
    def sign_out(self, info: Info) -> None:
        accounts.sign_out(info.context.db, info.context.login)
        info.context.set_cookie(LOGIN_COOKIE, "")

    @field
    def accept_invitation(self, info: Info, token: str, name: str, username: str, password: str) -> None:
        login = accounts.accept_invitation(
            info.context.db, token=token, name=name, username=username, password=password
        )
        info.context.set_cookie(LOGIN_COOKIE, login)

    @field
    def change_password(self, info: Info, old: str, new: str) -> None:
        """Ends the teacher's other sessions."""
        _, teacher_id = info.context.teacher
        info.context.set_cookie(
            LOGIN_COOKIE, accounts.change_password(*info.context.anyone, teacher_id, old=old, new=new)
        )

    @field
    def invite_teacher(self, info: Info, name: str) -> Link:
        """For the first account only."""
        return Link.to(info, INVITATION_PATH + accounts.invite(*info.context.teacher, name=name))

    @field
    def invite_again(self, info: Info, teacher_id: int) -> Link:
        """For the first account only: a new link, to set a forgotten password."""
        return Link.to(info, INVITATION_PATH + accounts.invite_again(*info.context.teacher, invited_id=teacher_id))
