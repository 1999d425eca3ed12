"""What an answer misses, adds or mixes up, each with its place in the text, before its mark is known.

A finding is either evident, or only likely: the answer has other words that may mean the same. The mark settles those.
"""

from dataclasses import dataclass

import numpy as np

from nuqta.answers import places
from nuqta.answers.comparison import Comparison, best
from nuqta.answers.feedback.contradicted import find_contradictions
from nuqta.answers.feedback.coverage import Coverage
from nuqta.answers.feedback.gaps import SeenIdea, see_ideas
from nuqta.answers.layout import flagged
from nuqta.answers.rules.verdict import Verdict
from nuqta.answers.topics.subjects import Subjects
from nuqta.exam import Contradiction, Finding, Reason

_NEXT_TO_NOTHING = 0.12  # of the reference
_NEAR_THE_REFERENCE = 0.7  # similarity
_MOST_ASTRAY = 6  # terms; a longer answer may be making a point of its own
_LONGEST_PHRASE = 3  # terms
_MOST_PUT_RIGHT = 2  # ideas


@dataclass(frozen=True, slots=True)
class Stray:
    place: Finding
    stems: frozenset[str]
    is_evident: bool


@dataclass(frozen=True, slots=True)
class MissedTopic:
    place: Finding
    name: str  # in the question's words, which give nothing away


@dataclass(frozen=True, slots=True)
class Findings:
    ideas: tuple[SeenIdea, ...] = ()
    strays: tuple[Stray, ...] = ()
    missed_topics: tuple[MissedTopic, ...] = ()
    interchanged: tuple[Finding, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    put_right: tuple[Finding, ...] = ()  # the reference's words for what the answer has in the wrong places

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
    ours, interchanged = reference.subjects, _interchanged(comparison, verdict, typed)
    return Findings(
        see_ideas(comparison, verdict, coverage, typed),
        _strays(comparison, verdict, coverage, typed),
        tuple(_missed_topic(comparison, ours, topic) for topic in comparison.attribution.missed) if ours else (),
        interchanged,
        find_contradictions(comparison, verdict, coverage, typed),
        _put_right(comparison, coverage) if interchanged or verdict.reason is Reason.SWAPPED else (),
    )


def _strays(comparison: Comparison, verdict: Verdict, coverage: Coverage, typed: str) -> tuple[Stray, ...]:
    """The evident ones, and where a brief answer has a wrong fact or next to nothing right, all its own words."""
    answer, ideas = comparison.answer, comparison.reference.ideas
    likely = coverage.left & ~coverage.strays.terms & comparison.asserted
    if verdict.reason not in (Reason.WRONG_FACT, Reason.WRONG_NUMBER):
        likely &= ideas.shares @ ideas.mean(~coverage.is_absent) < _NEXT_TO_NOTHING
        likely &= flagged(answer, lambda term: term.quantity is None) & (coverage.left.sum() <= _MOST_ASTRAY)
        likely &= best(comparison.similarities.mean(axis=0), axis=0) < _NEAR_THE_REFERENCE
    strays = []
    for first, last in sorted(coverage.strays.statements + places.runs_of(likely, comparison.segments, answer)):
        is_evident = bool(coverage.strays.terms[first])
        span_of = places.statement_span if is_evident and last - first >= _LONGEST_PHRASE else places.phrase_span
        stems = frozenset(answer.terms[at].meaning for at in range(first, last + 1) if coverage.left[at])
        strays.append(Stray(places.place(span_of(answer, first, last), typed), stems, is_evident))
    return tuple(strays)


def _interchanged(comparison: Comparison, verdict: Verdict, typed: str) -> tuple[Finding, ...]:
    """Statements under the wrong topic, or else those in which a rule found roles reversed."""
    attribution = comparison.attribution
    if attribution.subjects and attribution.misplaced.any():
        return places.statements(attribution.misplaced, attribution.subjects.statements, comparison.answer, typed)
    if verdict.reason is not Reason.SWAPPED:
        return ()
    reversed_terms = best(comparison.matches[list(verdict.faulted)], axis=0) > 0
    return places.statements(reversed_terms, comparison.segments, comparison.answer, typed)


def _put_right(comparison: Comparison, coverage: Coverage) -> tuple[Finding, ...]:
    """The ideas at fault, or all of the reference where only the order is."""
    reference = comparison.reference
    spans = [reference.ideas.statements[idea] for idea in np.flatnonzero(coverage.is_wrong)[:_MOST_PUT_RIGHT]]
    return tuple(map(reference.place, spans or [reference.passage.typed_span(0, -1)]))


def _missed_topic(comparison: Comparison, ours: Subjects, topic: int) -> MissedTopic:
    """Its name, in the first statement of the reference that is about it alone."""
    reference, question = comparison.reference, comparison.key.question.passage
    runs = places.runs_of(ours.points & (ours.owners == 1 << topic), ours.statements, reference.passage)
    first, last = max(runs, key=lambda run: bool(ours.names[run[0] : run[1] + 1].any()))
    name = reference.topics[topic].name
    start, end = places.phrase_span(question, name[0], name[-1])
    return MissedTopic(reference.place(places.phrase_span(reference.passage, first, last)), question.typed[start:end])
