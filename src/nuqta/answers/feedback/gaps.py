"""Each idea as an answer has it: the words that show it, and those that it lacks."""

from dataclasses import dataclass

import numpy as np

from nuqta.answers import places
from nuqta.answers.comparison import Comparison, best
from nuqta.answers.feedback.coverage import EVIDENTLY_MISSED, MISSED, Coverage
from nuqta.answers.layout import Flags, Indices, flagged
from nuqta.answers.rules.verdict import Verdict
from nuqta.exam import Finding

_GAP = 0.15  # of an idea's terms
_MOST_STOOD_FOR = 2  # terms of the reference, by one of the pupil's
_UNSAID = 0.3  # of a term
_RIGHT = 0.9  # a verdict's floor


@dataclass(frozen=True, slots=True)
class SeenIdea:
    place: Finding
    share: float
    credit: float
    shown_by: tuple[Finding, ...]
    missing: tuple[Finding, ...]
    has_gap: bool  # no word of the answer is near enough to stand for what is missing
    is_evident: bool  # it is wrong, or nothing of it is there and no word of the answer is left over
    is_wrong: bool
    of_missed_topic: bool


def see_ideas(comparison: Comparison, verdict: Verdict, coverage: Coverage, typed: str) -> tuple[SeenIdea, ...]:
    reference, ideas = comparison.reference, comparison.reference.ideas
    has_own_words = coverage.left.any()
    missing = _missing_terms(comparison, coverage)
    is_gone = (coverage.credit <= EVIDENTLY_MISSED) & (verdict.floor < _RIGHT)
    is_touched = ideas.any((comparison.found > 0) & reference.given & ideas.own)
    is_evident = is_gone & (coverage.is_wrong | ~(is_touched | has_own_words))
    unsaid = missing & ~_lone_openings(comparison, missing) & (coverage.conveyed <= _UNSAID)
    # The encoder misses many a paraphrase. So an idea has a gap only if it lacks more words than the pupil adds.
    lacks_more = np.bincount(ideas.of_term, unsaid, len(is_gone)) > _MOST_STOOD_FOR * _added_words(comparison, coverage)
    has_gap = is_gone | (lacks_more & (ideas.mean(unsaid) >= _GAP) & (verdict.floor < _RIGHT))
    missing &= (coverage.conveyed <= _UNSAID) | (coverage.credit < MISSED)[ideas.of_term]
    of_missed_topic = ideas.any(comparison.attribution.unsaid)
    lacks: list[list[places.Span]] = [[] for _ in ideas.spans]
    for first, last in places.runs_of(missing, reference.segments, reference.passage):
        lacks[ideas.of_term[first]].append(places.phrase_span(reference.passage, first, last))
    return tuple(
        SeenIdea(
            place=reference.place(span),
            share=float(ideas.shares[idea]),
            credit=float(coverage.credit[idea]),
            shown_by=_shown_by(comparison, coverage, idea, typed) if coverage.credit[idea] else (),
            missing=tuple(map(reference.place, lacks[idea])),
            has_gap=bool(has_gap[idea]),
            is_evident=bool(is_evident[idea]),
            is_wrong=bool(coverage.is_wrong[idea]),
            of_missed_topic=bool(of_missed_topic[idea]),
        )
        for idea, span in enumerate(ideas.spans)
    )


def _missing_terms(comparison: Comparison, coverage: Coverage) -> Flags:
    """What stands under the wrong topic is not missing, nor a word that ideas share, unless its idea lacks more."""
    ideas = comparison.reference.ideas
    missing = coverage.is_absent & (comparison.found == 0) & ~comparison.reference.given
    kept: Flags = missing & (ideas.any(missing & ideas.own)[ideas.of_term] | ~ideas.own.any())
    return kept


def _added_words(comparison: Comparison, coverage: Coverage) -> Indices:
    """For each idea that is partly there: the pupil's own words in its statements, and in those of no idea."""
    added = np.bincount(comparison.segments, coverage.left & ~coverage.strays.others).astype(np.intp)
    counts: Indices = coverage.claims @ added + coverage.claims.any(axis=1) * (~coverage.claims.any(axis=0) @ added)
    return counts


def _lone_openings(comparison: Comparison, missing: Flags) -> Flags:
    """An idea's first word is often a verb that a brief answer does without."""
    reference, ideas = comparison.reference, comparison.reference.ideas
    opens = np.zeros_like(missing)
    opens[ideas.needed > 0] = np.diff(ideas.of_term[ideas.needed > 0], prepend=-1) > 0
    is_exact = reference.names | flagged(reference.passage, lambda term: term.quantity or term.word.pole)
    lone: Flags = opens & ~is_exact & ~np.append(missing, True)[1:]
    return lone


def _shown_by(comparison: Comparison, coverage: Coverage, idea: int, typed: str) -> tuple[Finding, ...]:
    """The words for an idea's terms, from the statement that has most of them, or else the words nearest in meaning."""
    answer, parts, ideas = comparison.answer, comparison.segments, comparison.reference.ideas
    if idea in ideas.replies:
        return (places.place(answer.typed_span(0, 0), typed),)
    showing = coverage.shows[(ideas.of_term == idea) & (ideas.needed > 0)]
    if not showing.any():
        nearness = best(comparison.similarities[-1][ideas.of_term == idea], axis=0) * coverage.left
        return places.phrases(coverage.left & (parts == parts[nearness.argmax()]), parts, answer, typed)
    columns = showing.any(axis=0)
    in_main = parts == np.bincount(parts, columns).argmax()
    elsewhere = showing[~showing[:, in_main].any(axis=1)].any(axis=0)
    return places.phrases(columns & in_main | elsewhere, parts, answer, typed)
