"""Judging an answer by the ideas and points that the teacher wrote."""

from dataclasses import replace

import numpy as np

from nuqta.answers.comparison import Comparison, best, compare
from nuqta.answers.feedback.coverage import EVIDENTLY_MISSED, MISSED, Coverage, cover
from nuqta.answers.key import Rubric
from nuqta.answers.rules.judging import judge
from nuqta.answers.rules.verdict import Verdict
from nuqta.encoders.multilingual import Encoder
from nuqta.exam import Reason

_OF_THE_WHOLE = (Reason.NO_ATTEMPT, Reason.COPIED_QUESTION, Reason.OFF_TOPIC, Reason.HEDGED, Reason.KEYWORD_LIST)
_IN_SO_MANY_WORDS = 0.85  # of an idea's terms


def judge_by_rubric(
    comparisons: list[Comparison], rubric: Rubric, encoder: Encoder
) -> tuple[Comparison, Verdict, Coverage]:
    """`comparisons` are with the references, and last with the ideas' first wordings."""
    *with_references, comparison = comparisons
    reading, key = comparison.reading, comparison.key
    choices = tuple(
        int(np.argmax([_fit(one) for one in compare(reading, key, wordings)])) if wordings else 0
        for wordings in rubric.wordings
    )
    if any(choices):
        (comparison,) = compare(reading, key, [rubric.reference_of(choices)])
    verdict = judge(comparison)
    if any(
        judge(other).floor == 1 for other in with_references
    ):  # the reference is worth full marks, however it is worded
        verdict = Verdict(Reason.MATCHES_REFERENCE, floor=1, is_firm=True)
    elif len(choices) > 1:
        return comparison, *_by_points(comparison, verdict, encoder)
    return comparison, verdict, cover(comparison, verdict, encoder)


def _fit(comparison: Comparison) -> float:
    return comparison.recall + float(comparison.reference.wanted @ comparison.covered)


def _by_points(comparison: Comparison, ruled: Verdict, encoder: Encoder) -> tuple[Verdict, Coverage]:
    """A fault costs the points of its idea. Between the ideas plainly there and plainly not, credit decides."""
    ideas = comparison.reference.ideas
    is_general = ruled.reason in _OF_THE_WHOLE or (
        ruled.reason is Reason.SWAPPED and not ruled.faulted and not comparison.attribution.misplaced.any()
    )
    coverage = cover(comparison, replace(ruled, floor=0, ceiling=1), encoder)
    is_plain = ideas.mean(best(comparison.matches * comparison.attribution.in_topic, axis=1) > 0) >= _IN_SO_MANY_WORDS
    is_plain[list(ideas.replies)] = True
    is_there, is_gone = is_plain & (coverage.credit > 0), coverage.credit <= EVIDENTLY_MISSED
    ceiling = min(round(float(ideas.shares @ ~is_gone), 6), 1)
    if is_general and (coverage.score == 0 or ruled.reason in (Reason.HEDGED, Reason.KEYWORD_LIST, Reason.SWAPPED)):
        ceiling = min(ceiling, ruled.ceiling)
    elif ruled.ceiling == 1 or not coverage.is_wrong.any():
        is_full = ideas.shares @ is_there > 0.999
        reason = Reason.MATCHES_REFERENCE if is_full else Reason.INCOMPLETE if ceiling < 1 else None
        ruled = replace(ruled, reason=reason, needs_judgement=ruled.needs_judgement and ruled.reason is None)
    floor = min(round(float(ideas.shares @ is_there), 6), ceiling)
    is_settled = floor == ceiling and not ruled.needs_judgement and not coverage.left.any()
    verdict = replace(ruled, floor=floor, ceiling=ceiling, is_firm=is_settled)
    verdict = replace(verdict, needs_judgement=verdict.needs_judgement or floor < ceiling)
    earned = float(ideas.shares @ (coverage.credit * (coverage.credit >= MISSED)))
    return verdict, replace(coverage, score=min(max(earned, floor), ceiling))
