"""Plain choice questions. An answer is the place of a choice, from 0, so a choice can be reworded later."""

from dataclasses import replace

from nuqta.answers.exact import choice_in
from nuqta.classroom import checks
from nuqta.classroom.content import QuestionContent
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.scorers.scorer import Batch
from nuqta.exam import Answer, Mark, Question, Reason
from nuqta.formats.question_rows import MOST_CHOICES


class ChoiceScorer:
    is_estimate = False

    def checked(self, content: QuestionContent) -> QuestionContent:
        checks.count(content.choices, "choices", MOST_CHOICES)
        choices = [checks.filled(choice, "choice", checks.LONGEST_NOTE) for choice in content.choices]
        right = sorted(set(content.right_choices))
        if len(choices) < 2 or not right or right[0] < 0 or right[-1] >= len(choices):
            raise RefusalError(Cause.BAD_CHOICES)
        return replace(content, choices=choices, right_choices=right, reference="", ideas=[])

    def accepts(self, content: QuestionContent, text: str) -> bool:
        return text in map(str, range(len(content.choices)))

    def shown(self, content: QuestionContent, text: str) -> str:
        return content.choices[int(text)] if self.accepts(content, text) else ""

    def stored(self, content: QuestionContent, shown: str) -> str | None:
        return None if (place := choice_in(content.choices, shown)) is None else str(place)

    def as_question(self, question_id: str, content: QuestionContent) -> Question:
        reference = " || ".join(self.solutions(content))
        return Question(
            question_id, content.text, reference, content.max_score, content.step, "", tuple(content.choices)
        )

    def solutions(self, content: QuestionContent) -> list[str]:
        return [content.choices[place] for place in content.right_choices]

    def grade(self, batch: Batch) -> dict[str, Mark]:
        return {answer.answer_id: self._mark(batch.questions[answer.question_id], answer) for answer in batch.answers}

    def _mark(self, content: QuestionContent, answer: Answer) -> Mark:
        place = int(answer.answer) if self.accepts(content, answer.answer) else -1
        by_key = content.max_score * (place in content.right_choices)
        mark = Mark(answer.answer_id, answer.question_id, by_key, by_key, 1, False, "model", group=place + 2)
        if answer.score is not None:
            mark = replace(mark, score=answer.score, expected=answer.score, source="teacher")
        return replace(mark, reason=Reason.BLANK) if place < 0 else mark
