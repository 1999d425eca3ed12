"""What an answer misses, adds or mixes up, each with its place in the text, before its mark is known.

A finding is either evident, or only likely: the answer has other words that may mean the same. The mark settles those.
"""

from dataclasses import dataclass

import numpy as np

from nuqta.answers import places
from nuqta.answers.comparison import Comparison, best
from nuqta.answers.feedback.contradicted import find_contradictions
from nuqta.answers.feedback.coverage import EVIDENTLY_MISSED, Coverage
from nuqta.answers.key import Reference
from nuqta.answers.layout import Flags, flagged
from nuqta.answers.rules.verdict import Verdict
from nuqta.exam import Contradiction, Finding, Reason

_GAP = 0.25  # of an idea's terms
_UNSAID = 0.3  # of a term
_NEXT_TO_NOTHING = 0.12  # of the reference
_NEAR_THE_REFERENCE = 0.7  # similarity


@dataclass(frozen=True, slots=True)
class SeenIdea:
    place: Finding
    share: float
    credit: float
    is_wrong: bool
    has_gap: bool  # no word of the answer could stand for what is `missing`
    shown_by: tuple[Finding, ...]
    missing: tuple[Finding, ...]
    of_missed_topic: bool
    is_evident: bool  # nothing of it is there


@dataclass(frozen=True, slots=True)
class Stray:
    place: Finding
    stems: frozenset[str]
    is_evident: bool


@dataclass(frozen=True, slots=True)
class Findings:
    ideas: tuple[SeenIdea, ...] = ()
    strays: tuple[Stray, ...] = ()
    missed_topics: tuple[Finding, ...] = ()
    interchanged: tuple[Finding, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    missed_topic_names: tuple[str, ...] = ()  # in the question's words, which give nothing away
    put_right: tuple[Finding, ...] = ()  # what the reference says of the topics that were interchanged
    whole: Finding | None = None  # all of the reference

    @property
    def are_none(self) -> bool:
        """Whether every idea is there in so many words, and nothing is wrong."""
        return bool(self.ideas) and all(i.credit == 1 and not i.has_gap for i in self.ideas) and not self.are_evident

    @property
    def are_evident(self) -> bool:
        """Whether any fault stands with no mark to confirm it."""
        terms = any(idea.is_evident and idea.missing for idea in self.ideas) or any(s.is_evident for s in self.strays)
        return terms or bool(self.missed_topics or self.interchanged or self.contradictions)


def find_findings(comparison: Comparison, verdict: Verdict, coverage: Coverage, typed: str) -> Findings:
    """`typed` is the answer with its asides, which the comparison no longer has."""
    reference = comparison.reference
    if reference.offset is None:  # a stand-in is a classmate's answer, and not to be quoted
        return Findings()
    text, ideas = reference.passage.typed, reference.ideas
    missed = comparison.missed_topics
    is_swapped = verdict.reason is Reason.SWAPPED or comparison.interchanges.misplaced.any()
    whole = [reference.passage.typed_span(0, len(reference.passage.tokens) - 1)] if is_swapped else []
    return Findings(
        _ideas(comparison, verdict, coverage, missed, typed),
        _strays(comparison, verdict, coverage, typed),
        places.placed([_topic_span(reference, topic) for topic in missed], text, reference.offset),
        _interchanged(comparison, verdict, typed),
        find_contradictions(comparison, verdict, coverage, typed),
        tuple(_topic_name(comparison, topic) for topic in missed),
        places.placed([ideas.statements[i] for i in np.flatnonzero(coverage.is_wrong)[:2]], text, reference.offset),
        next(iter(places.placed(whole, text, reference.offset)), None),
    )


def _ideas(
    comparison: Comparison, verdict: Verdict, coverage: Coverage, missed_topics: list[int], typed: str
) -> tuple[SeenIdea, ...]:
    reference, ideas = comparison.reference, comparison.reference.ideas
    text, offset = reference.passage.typed, reference.offset or 0
    # What stands under the wrong topic is interchanged, not missed.
    missing = coverage.is_absent & (comparison.found == 0) & ~reference.given
    missing &= ideas.own | (ideas.mean((missing & ideas.own).astype(np.float32)) > 0)[ideas.of_term] | ~ideas.own.any()
    # An idea's first word is often a verb that a brief answer does without.
    is_lead = np.diff(ideas.of_term[ideas.needed > 0], prepend=-1) > 0
    is_exact = reference.names | flagged(reference.passage, lambda t: t.quantity or t.word.pole)
    is_slight = np.zeros_like(missing)
    is_slight[ideas.needed > 0] = is_lead
    is_slight &= ~is_exact & ~np.append(missing[1:], True) if len(missing) else False
    gaps = ideas.mean(missing & ~is_slight & (coverage.conveyed <= _UNSAID))
    is_gone = (coverage.credit <= EVIDENTLY_MISSED) & (verdict.floor < 0.9)
    has_gap = is_gone | ((gaps >= (_GAP if coverage.left.any() else _GAP / 2)) & (verdict.floor < 0.9))
    is_touched = np.bincount(ideas.of_term, (comparison.found > 0) & reference.given & ideas.own, len(is_gone)) > 0
    is_evident = is_gone & (coverage.is_wrong | (~is_touched & ~coverage.left.any()))
    lacks: list[list[tuple[int, int]]] = [[] for _ in ideas.spans]
    for first, last in places.runs_of(missing, reference.segments, reference.passage):
        lacks[ideas.of_term[first]].append(places.phrase_span(reference.passage, first, last))
    unsaid = np.isin(reference.subjects.owners, [1 << topic for topic in missed_topics]) if reference.subjects else None
    seen = []
    for idea, place in enumerate(places.placed(ideas.spans, text, offset)):
        showing = coverage.shows[(ideas.of_term == idea) & (ideas.needed > 0)]
        seen.append(
            SeenIdea(
                place,
                float(ideas.shares[idea]),
                float(coverage.credit[idea]),
                bool(coverage.is_wrong[idea]),
                bool(has_gap[idea]),
                _shown_by(comparison, coverage, idea, showing, typed) if coverage.credit[idea] else (),
                places.placed(lacks[idea], text, offset),
                unsaid is not None and bool(unsaid[ideas.of_term == idea].any()),
                bool(is_evident[idea]),
            )
        )
    return tuple(seen)


def _shown_by(comparison: Comparison, coverage: Coverage, idea: int, showing: Flags, typed: str) -> tuple[Finding, ...]:
    """The words for an idea's terms, from the statement that has most of them, or else the words nearest in meaning."""
    answer, parts, ideas = comparison.answer, comparison.segments, comparison.reference.ideas
    if idea in ideas.replies:
        return places.placed([(answer.tokens[0].start, answer.tokens[0].end)], typed)
    if not showing.any():
        nearness = best(comparison.similarities[-1][ideas.of_term == idea], axis=0) * coverage.left
        return places.phrases(coverage.left & (parts == parts[nearness.argmax()]), parts, answer, typed)
    columns = showing.any(axis=0)
    in_main = parts == np.bincount(parts, columns).argmax()
    elsewhere = showing[~showing[:, in_main].any(axis=1)].any(axis=0)
    return places.phrases(columns & in_main | elsewhere, parts, answer, typed)


def _strays(comparison: Comparison, verdict: Verdict, coverage: Coverage, typed: str) -> tuple[Stray, ...]:
    answer = comparison.answer
    likely = coverage.left & ~coverage.strays.terms & comparison.asserted
    if verdict.reason not in (Reason.WRONG_FACT, Reason.WRONG_NUMBER):
        ideas = comparison.reference.ideas
        likely &= ideas.shares @ ideas.mean(~coverage.is_absent) < _NEXT_TO_NOTHING  # else they may be its wording
        likely &= flagged(answer, lambda term: term.quantity is None)
        likely &= best(comparison.similarities.mean(axis=0), axis=0) < _NEAR_THE_REFERENCE
    runs = [(run, True) for run in coverage.strays.statements]
    runs += [(run, False) for run in places.runs_of(likely, comparison.segments, answer)]
    return tuple(
        Stray(
            places.placed(
                [
                    (places.statement_span if is_evident and last - first > 2 else places.phrase_span)(
                        answer, first, last
                    )
                ],
                typed,
            )[0],
            frozenset(answer.terms[at].meaning for at in range(first, last + 1) if coverage.left[at]),
            is_evident,
        )
        for (first, last), is_evident in sorted(runs)
    )


def _interchanged(comparison: Comparison, verdict: Verdict, typed: str) -> tuple[Finding, ...]:
    if comparison.subjects and comparison.interchanges.misplaced.any():
        return places.statements(
            comparison.interchanges.misplaced, comparison.subjects.statements, comparison.answer, typed
        )
    if verdict.reason is not Reason.SWAPPED:
        return ()
    misplaced = best(comparison.matches[list(verdict.faulted)], axis=0) > 0
    return places.statements(misplaced, comparison.segments, comparison.answer, typed)


def _topic_span(reference: Reference, topic: int) -> tuple[int, int]:
    """Its name, in the first statement that is about it alone."""
    assert reference.subjects
    ours = reference.subjects
    runs = places.runs_of(ours.points & (ours.owners == 1 << topic), ours.statements, reference.passage)
    return places.phrase_span(
        reference.passage, *max(runs, key=lambda run: bool(ours.names[run[0] : run[1] + 1].any()))
    )


def _topic_name(comparison: Comparison, topic: int) -> str:
    assert comparison.reference.topics
    question, name = comparison.key.question.passage, comparison.reference.topics.names[topic]
    return question.typed[slice(*places.phrase_span(question, name[0], name[-1]))]
