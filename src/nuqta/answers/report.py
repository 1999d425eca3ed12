"""What a class got wrong, question by question."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from nuqta.answers.sheets import usual_wording
from nuqta.exam import Answer, IdeaState, Mark, Question, Reason

_WRONG_UP_TO = 0.5  # of the maximum
_MOST_WRONG_ANSWERS = 5
_UNANSWERED = (Reason.BLANK, Reason.NO_ATTEMPT, Reason.COPIED_QUESTION)


@dataclass(frozen=True, slots=True)
class IdeaCount:
    """Of the answers that were compared with this idea's reference, how many had it."""

    text: str
    points: float
    answers: int
    partly: int
    missed: int  # absent or wrong


@dataclass(frozen=True, slots=True)
class Group:
    """Answers that say the same thing."""

    number: int
    answer: str  # their commonest wording
    answer_ids: tuple[str, ...]
    score: float | None  # their commonest mark


@dataclass(frozen=True, slots=True)
class QuestionReport:
    question: Question
    answers: int
    unanswered: int  # blank, "I don't know" or the question copied
    mean_score: float | None
    ideas: tuple[IdeaCount, ...]  # the most missed first
    groups: tuple[Group, ...]  # the largest first
    wrong_answers: tuple[Group, ...]  # the commonest that got half marks or less
    mark_next: tuple[str, ...]  # answer ids, the best first


def report_on(questions: Sequence[Question], answers: Sequence[Answer], marks: Sequence[Mark]) -> list[QuestionReport]:
    """`marks` run in parallel with `answers`. A question with no answers has no report."""
    by_question: dict[str, list[tuple[Answer, Mark]]] = defaultdict(list)
    for answer, mark in zip(answers, marks, strict=True):
        by_question[answer.question_id].append((answer, mark))
    return [_report(q, by_question[q.question_id]) for q in questions if q.question_id in by_question]


def _report(question: Question, rows: list[tuple[Answer, Mark]]) -> QuestionReport:
    members: dict[int, list[tuple[Answer, Mark]]] = defaultdict(list)
    for answer, mark in rows:
        members[mark.group].append((answer, mark))
    groups = tuple(_group(number, own) for number, own in sorted(members.items()))
    unanswered = {answer.answer_id for answer, mark in rows if mark.reason in _UNANSWERED or not answer.answer.strip()}
    tried = (group for group in groups if unanswered.isdisjoint(group.answer_ids))
    wrong = [group for group in tried if group.score is not None and group.score <= _WRONG_UP_TO * question.max_score]
    wrong.sort(key=lambda group: (-len(group.answer_ids), group.score))
    scores = [mark.score for _, mark in rows if mark.score is not None]
    return QuestionReport(
        question,
        len(rows),
        len(unanswered),
        round(fmean(scores), 2) if scores else None,
        _idea_counts([mark for _, mark in rows]),
        groups,
        tuple(wrong[:_MOST_WRONG_ANSWERS]),
        tuple(answer_id for _, answer_id in sorted((m.mark_next, m.answer_id) for _, m in rows if m.mark_next)),
    )


def _group(number: int, rows: list[tuple[Answer, Mark]]) -> Group:
    scores = Counter(mark.score for _, mark in rows)
    score = max(scores, key=lambda mark: (scores[mark], mark or 0))
    answers = [answer for answer, _ in rows]
    return Group(number, usual_wording(answers), tuple(answer.answer_id for answer in answers), score)


def _idea_counts(marks: Sequence[Mark]) -> tuple[IdeaCount, ...]:
    states: dict[tuple[int, str, float], Counter[IdeaState]] = defaultdict(Counter)
    for mark in marks:
        for idea in mark.ideas:
            states[idea.start, idea.text, idea.points][idea.state] += 1
    counts = (
        IdeaCount(text, points, own.total(), own[IdeaState.PARTLY], own[IdeaState.MISSED] + own[IdeaState.WRONG])
        for (_, text, points), own in sorted(states.items())
    )
    return tuple(sorted(counts, key=lambda count: (-count.missed, -count.partly)))
