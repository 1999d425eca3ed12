"""What an answer misses, adds or mixes up, each with its place in the text."""

import numpy as np

from nuqta.answers.comparison import Comparison, best
from nuqta.answers.layout import Flags, Indices
from nuqta.answers.rules import swaps
from nuqta.answers.rules.contradictions import runs
from nuqta.exam import Feedback, Finding, Reason
from nuqta.text.passage import Passage

_REWORDED = 0.7  # of `covered`, or of the similarity of two terms


def find_feedback(comparison: Comparison, reason: Reason | None, typed: str) -> Feedback:
    """`typed` is the answer with its asides, which the comparison no longer has."""
    reference = comparison.reference
    if reference.offset is None:
        return Feedback()
    missed = (reference.wanted > 0) & (comparison.found == 0)
    if reason not in (
        Reason.WRONG_NUMBER,
        Reason.WRONG_FACT,
        Reason.OPPOSITE,
    ):  # a wrong year is close to the right one
        missed &= ~_reworded(comparison).any(axis=1)
    touched = np.bincount(reference.ideas, comparison.found * swaps.distinctive(reference))[reference.ideas] > 0
    if swaps.topics(reference).any():
        missed &= swaps.distinctive(reference)
    irrelevant = comparison.foreign & ~_reworded(comparison).any(axis=0)
    interchanged = np.isin(
        comparison.segments, swaps.interchanged_segments(comparison) if reason is Reason.SWAPPED else []
    )
    return Feedback(
        missed_terms=_phrases(missed, reference.ideas, reference.passage, reference.passage.typed, reference.offset),
        irrelevant_terms=_phrases(irrelevant, comparison.segments, comparison.answer, typed),
        missed_topics=_phrases(
            swaps.topics(reference) & ~touched,
            reference.ideas,
            reference.passage,
            reference.passage.typed,
            reference.offset,
        ),
        interchanged_topics=_phrases(interchanged, comparison.segments, comparison.answer, typed),
    )


def _reworded(comparison: Comparison) -> Flags:
    """Pairs of terms that are each other's nearest, and near enough to be one said in other words."""
    similarity = comparison.similarities.mean(axis=0) * comparison.new
    mutual = (similarity == best(similarity, axis=1)[:, None]) & (similarity == best(similarity, axis=0))
    pairs: Flags = mutual & (similarity >= _REWORDED)
    return pairs


def _phrases(flags: Flags, parts: Indices, passage: Passage, typed: str, offset: int = 0) -> tuple[Finding, ...]:
    """Neighbouring terms of one statement make one finding."""
    findings = []
    for part in np.unique(parts[flags]):
        for first, stop in runs(flags & (parts == part)):
            start, end = passage.typed_span(passage.terms[first].first, passage.terms[stop - 1].last)
            findings.append(Finding(typed[start:end], offset + start, offset + end))
    return tuple(findings)
