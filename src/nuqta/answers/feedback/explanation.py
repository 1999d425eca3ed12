"""Settling an answer's findings against its mark, so that the two never disagree."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nuqta.answers.feedback.coverage import EVIDENTLY_MISSED, FOUND, MISSED
from nuqta.answers.feedback.findings import Findings, Stray
from nuqta.answers.feedback.gaps import SeenIdea
from nuqta.exam import Contradiction, Feedback, Finding, Idea, IdeaState, Reason

WELL_MARKED = 0.75  # of the maximum
_POOR = 0.6  # of the maximum: at or below it, what is likely wrong is taken to be wrong
_LOW = 0.5  # of the maximum
_SLACK = 0.25  # between the mark and the ideas found, or the marks lost and the ideas missed
_FEWEST_TO_WAIVE = 2  # answers with full marks
_FEWEST_PEERS = 3  # distinct answers, the answer itself included
_NO_FAULT = (None, Reason.MATCHES_REFERENCE)


@dataclass(frozen=True, slots=True)
class Standard:
    """What the well-marked answers to a question show to be acceptable."""

    stems: frozenset[str] = frozenset()
    usual: frozenset[str] = frozenset()  # stems of several answers, however marked
    waived: frozenset[Finding] = frozenset()  # ideas that the teacher gives full marks without


@dataclass(frozen=True, slots=True)
class Explanation:
    reason: Reason | None
    feedback: Feedback
    ideas: tuple[Idea, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()


def standard_of(
    by_teacher: Sequence[tuple[float, Findings, Sequence[str]]], by_model: Sequence[tuple[float, Sequence[str]]]
) -> Standard:
    """From the teacher's shares with their answers' findings and stems, and the model's with theirs.

    One answer that the teacher marked well vouches for its words. It takes several that the model did.
    """
    stems = {stem for share, _, own in by_teacher if share >= WELL_MARKED for stem in own}
    stems |= _shared(own for share, own in by_model if share >= WELL_MARKED)
    full = [idea for share, findings, _ in by_teacher if share >= 1 for idea in findings.ideas]
    seen, lacking = Counter(i.place for i in full), Counter(i.place for i in full if i.missing and i.credit < FOUND)
    waived = (place for place, count in lacking.items() if count >= max(_FEWEST_TO_WAIVE, seen[place] / 2))
    return Standard(frozenset(stems), _shared(own for _, own in by_model), frozenset(waived))


def _shared(answers: Iterable[Sequence[str]]) -> frozenset[str]:
    counts = Counter(stem for own in answers for stem in set(own))
    return frozenset(stem for stem, count in counts.items() if count >= _FEWEST_PEERS)


def explain(
    findings: Findings, reason: Reason | None, share: float, max_score: float, standard: Standard
) -> Explanation:
    """`share` is the mark, out of 1. Full marks list nothing as missed or wrong, and lost marks have a reason."""
    is_poor = share <= _POOR
    states = _full_states(findings.ideas) if share >= 1 else _states(findings.ideas, share, standard)
    ideas = tuple(_idea(idea, state, max_score) for idea, state in zip(findings.ideas, states, strict=True))
    lacking = [
        idea
        for idea, state in zip(findings.ideas, states, strict=True)
        if (idea.is_wrong or idea.has_gap or (is_poor and state is IdeaState.MISSED))
        and state is not IdeaState.NOT_NEEDED
        and share < 1
    ]
    missed = tuple(term for idea in lacking for term in idea.missing)
    # Words that miss the point are irrelevant only where the answer plainly missed it.
    is_astray = (
        share <= _LOW
        and all(idea.credit < FOUND or idea.is_wrong for idea in findings.ideas)
        and not findings.interchanged
    )
    shown = [s for s in findings.strays if s.is_evident] or [s for s in findings.strays if is_astray]
    strays = (stray for stray in shown if not _is_accepted(stray, standard))
    irrelevant = tuple(stray.place for stray in strays)
    if share >= 1:
        return Explanation(reason if reason in _NO_FAULT else None, Feedback(irrelevant_terms=irrelevant), ideas)
    feedback = Feedback(
        missed, irrelevant, tuple(topic.place for topic in findings.missed_topics), findings.interchanged
    )
    if reason in _NO_FAULT and ideas:
        reason = _reason(feedback, states)
    return Explanation(reason, feedback, ideas, findings.contradictions)


def _is_accepted(stray: Stray, standard: Standard) -> bool:
    known = stray.stems & standard.stems | (frozenset() if stray.is_evident else stray.stems & standard.usual)
    return 2 * len(known) >= len(stray.stems) + stray.is_evident


def _full_states(ideas: Sequence[SeenIdea]) -> list[IdeaState]:
    absent = [idea.credit <= EVIDENTLY_MISSED for idea in ideas]
    return [IdeaState.NOT_NEEDED if is_absent and not all(absent) else IdeaState.FOUND for is_absent in absent]


def _states(ideas: Sequence[SeenIdea], share: float, standard: Standard) -> list[IdeaState]:
    """By each idea's credit. Where that adds up to another mark, the least sure ideas become "partly"."""
    states = [_state(idea) for idea in ideas]

    def total(*wanted: IdeaState) -> float:
        return sum(idea.share for idea, state in zip(ideas, states, strict=True) if state in wanted)

    by_credit = sorted(range(len(ideas)), key=lambda index: ideas[index].credit)
    for index in by_credit:
        is_waived = states[index] is IdeaState.MISSED and ideas[index].place in standard.waived
        if is_waived and total(IdeaState.MISSED, IdeaState.WRONG) - ideas[index].share >= (1 - share) / 2:
            states[index] = IdeaState.NOT_NEEDED
    for index in by_credit:
        found = min(1, total(IdeaState.FOUND))
        is_weakest = found > 0.999 and (ideas[index].credit < 1 or bool(ideas[index].missing))
        if states[index] is IdeaState.FOUND and (found > share + _SLACK * (share > 0) + 1e-6 or is_weakest):
            states[index] = IdeaState.PARTLY
    for index in reversed(by_credit):
        is_unsure = states[index] is IdeaState.MISSED and not ideas[index].has_gap
        if is_unsure and (share > _POOR or total(IdeaState.MISSED) > 1 - share + _SLACK):
            states[index] = IdeaState.PARTLY
    return states


def _state(idea: SeenIdea) -> IdeaState:
    if idea.is_wrong:
        return IdeaState.WRONG
    if idea.credit < MISSED:
        return IdeaState.MISSED
    return IdeaState.FOUND if idea.credit >= FOUND and not idea.has_gap else IdeaState.PARTLY


def _idea(seen: SeenIdea, state: IdeaState, max_score: float) -> Idea:
    shown_by = seen.shown_by if state in (IdeaState.FOUND, IdeaState.PARTLY) else ()
    return Idea(seen.place.text, seen.place.start, seen.place.end, round(seen.share * max_score, 2), state, shown_by)


def _reason(feedback: Feedback, states: Sequence[IdeaState]) -> Reason:
    if feedback.interchanged_topics:
        return Reason.SWAPPED
    if feedback.missed_terms or feedback.missed_topics or IdeaState.MISSED in states:
        return Reason.INCOMPLETE
    return Reason.IRRELEVANT if feedback.irrelevant_terms else Reason.IMPRECISE
