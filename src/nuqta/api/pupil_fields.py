"""What pupils and visitors can do, with no account."""

import strawberry

from nuqta.api.context import SEAT_COOKIE, Info, field
from nuqta.api.types import DraftInput, ReplyInput
from nuqta.classroom import attempts, entry, practice
from nuqta.classroom.results import Results, ask_second_look, results


@strawberry.type
class PupilQueries:
    @field
    def public_exams(self, info: Info) -> list[practice.PublicExam]:
        return practice.public_exams(info.context.db)

    @field
    def grade_visit(self, info: Info, exam_id: int, replies: list[ReplyInput]) -> Results:
        """Grades a visitor's answers to a public exam, and stores nothing."""
        return practice.grade_visit(*info.context.anyone, exam_id=exam_id, replies=replies)

    @field
    def door(self, info: Info, link: str) -> entry.Door:
        return entry.door(info.context.db, link=link)

    @field
    def desk(self, info: Info, link: str) -> attempts.Desk | None:
        """The attempt that this browser joined at this link, or null."""
        return attempts.desk(info.context.db, info.context.seat, link=link)

    @field
    def results(self, info: Info, link: str, code: str) -> Results:
        return results(*info.context.anyone, link=link, code=code)


@strawberry.type
class PupilMutations:
    @field
    def join_by_code(self, info: Info, link: str, code: str) -> None:
        info.context.set_cookie(SEAT_COOKIE, entry.join_by_code(*info.context.anyone, link=link, code=code))

    @field
    def join_by_name(self, info: Info, link: str, name: str) -> None:
        info.context.set_cookie(SEAT_COOKIE, entry.join_by_name(*info.context.anyone, link=link, name=name))

    @field
    def save_drafts(
        self, info: Info, attempt_id: int, drafts: list[DraftInput], submits: bool = False
    ) -> attempts.Receipt:
        """Safe to repeat. A draft that is older than the stored one is ignored."""
        return attempts.save(info.context.db, info.context.seat, attempt_id=attempt_id, drafts=drafts, submits=submits)

    @field
    def check_answer(self, info: Info, attempt_id: int, draft: DraftInput) -> practice.Estimate:
        """In a practice exam: stores the draft, and returns a hint."""
        context = info.context
        return practice.check(context.db, context.throttle, context.seat, attempt_id=attempt_id, draft=draft)

    @field
    def leave(self, info: Info) -> None:
        """Ends this browser's access to the attempt."""
        entry.leave(info.context.db, info.context.seat)
        info.context.set_cookie(SEAT_COOKIE, "")

    @field
    def ask_second_look(self, info: Info, link: str, code: str, question_id: int, reason: str) -> None:
        ask_second_look(*info.context.anyone, link=link, code=code, question_id=question_id, reason=reason)
