"""Choosing each mark, and saying how sure it is."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nuqta.answers.layout import is_short
from nuqta.answers.learning import Forecast, Lesson, forecast
from nuqta.answers.levels import describe_levels, level_of, levels_of, nearest_mark
from nuqta.estimators.arrays import Floats
from nuqta.estimators.choice import Choices, fit_choices, probabilities
from nuqta.exam import Reason

FAR_OFF = 0.3  # of the maximum
_COARSEST_FINE_SCALE = 6  # levels
_STIFFNESS = 8.0
_EXACT_MATCH_CONFIDENCE = 0.97  # of an answer that is the reference's fact and nothing else
_SPREAD_WEIGHT = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Decision:
    """For each of a lesson's attempts, in shares of the maximum."""

    score: Floats
    expected: Floats
    confidence: Floats


def decide(lessons: Sequence[Lesson], shipped: Floats) -> list[Decision]:
    """`shipped` are the coefficients of `levels.py`, which the teacher's own marks then recalibrate."""
    forecasts = forecast(lessons)
    bounds = _bounds(lessons)
    # A question with marks is calibrated on each mark left out; one without, on whole questions left out.
    coefficients = [
        fit_choices(observed_choices(lessons, [pair[kind] for pair in forecasts]), start=shipped, stiffness=_STIFFNESS)
        if any(np.isnan(lesson.marks).all() == bool(kind) for lesson in lessons)
        else shipped
        for kind in (0, 1)
    ]
    return [
        _decide(lesson, refined, coefficients[int(np.isnan(lesson.marks).all())], *own_bounds)
        for lesson, (refined, _), own_bounds in zip(lessons, forecasts, bounds, strict=True)
    ]


def observed_choices(lessons: Sequence[Lesson], forecasts: Sequence[Forecast]) -> list[Choices]:
    by_size = defaultdict(list)
    for lesson, own in zip(lessons, forecasts, strict=True):
        if len(marked := lesson.marked):
            levels = levels_of(lesson.sheet.question)
            by_size[len(levels)].append((level_features(lesson, own)[marked], level_of(lesson.marks[marked], levels)))
    return [Choices(*map(np.concatenate, zip(*pairs, strict=True))) for pairs in by_size.values()]


def level_features(lesson: Lesson, own: Forecast) -> Floats:
    verdicts = [answer.verdict for answer in lesson.evidence]
    is_settled = (
        np.array([v.ceiling - v.floor <= 0.1 and not v.needs_judgement for v in verdicts]) & lesson.sheet.has_reference
    )
    return describe_levels(levels_of(lesson.sheet.question), own.mean, own.variance, own.votes, is_settled)


def _bounds(lessons: Sequence[Lesson]) -> list[tuple[Floats, Floats]]:
    """A verdict's bounds hold, except as far as the teacher has gone past them on answers with the same verdict."""
    overruns: dict[tuple[Reason | None, bool], list[tuple[float, float]]] = defaultdict(list)
    for lesson in lessons:
        for row in lesson.marked:
            verdict, mark = lesson.evidence[row].verdict, lesson.marks[row]
            if verdict.floor > 0 or verdict.ceiling < 1:
                overruns[verdict.reason, lesson.sheet.has_reference].append(
                    (verdict.floor - mark, mark - verdict.ceiling)
                )
    slack = {
        kind: np.maximum(0, np.quantile(values, 0.95, axis=0, method="higher")) for kind, values in overruns.items()
    }
    bounds = []
    for lesson in lessons:
        verdicts = [answer.verdict for answer in lesson.evidence]
        below, above = np.array([slack.get((v.reason, lesson.sheet.has_reference), (0, 0)) for v in verdicts]).T
        floors, ceilings = np.array([(v.floor, v.ceiling) for v in verdicts]).T
        bounds.append((np.maximum(0, floors - below), np.minimum(1, ceilings + above)))
    return bounds


def _decide(lesson: Lesson, own: Forecast, coefficients: Floats, floors: Floats, ceilings: Floats) -> Decision:
    question = lesson.sheet.question
    levels = levels_of(question)
    chances = probabilities(level_features(lesson, own), coefficients)
    expected = np.clip(own.mean, floors, ceilings)
    if len(levels) >= _COARSEST_FINE_SCALE:
        score = nearest_mark(expected, question)
    else:
        expected = np.clip(chances @ levels, floors, ceilings)
        choice = levels[_cost(lesson, levels, chances).argmin(axis=1)]
        score = np.clip(choice, nearest_mark(floors, question), nearest_mark(ceilings, question))
    confidence = (chances * (np.abs(levels - score[:, None]) <= FAR_OFF + 1e-9)).sum(axis=1)
    is_exact = (floors == 1) & lesson.sheet.has_reference & is_short(lesson.sheet.key.question.passage)
    return Decision(score, expected, np.where(is_exact, np.maximum(confidence, _EXACT_MATCH_CONFIDENCE), confidence))


def _cost(lesson: Lesson, levels: Floats, chances: Floats) -> Floats:
    """The chance of another mark than the teacher's, plus its squared size.

    Squared error alone draws every mark to the middle. Weighted kappa rewards keeping the spread, and so does this.
    """
    squared_error = chances @ (levels[:, None] - levels) ** 2
    marks = lesson.marks[lesson.marked]
    spread = (levels - (marks.sum() + 1) / (len(marks) + 2)) ** 2
    cost: Floats = 1 - chances + _SPREAD_WEIGHT * (squared_error - 0.25 * spread)
    return cost
