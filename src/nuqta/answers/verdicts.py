"""What a marker would settle at a glance. A verdict bounds the model's estimate from above or below."""

from dataclasses import dataclass

import numpy as np

from nuqta.answers import contradictions, swaps
from nuqta.answers.comparison import Comparison
from nuqta.answers.facts import Fact
from nuqta.answers.key import reply
from nuqta.answers.layout import Flags, is_category, is_short
from nuqta.answers.matching import MISSPELT, SAME
from nuqta.exam import Reason
from nuqta.text.language import Role

_CLOSE = 0.6  # of an idea's terms: the answer follows the reference closely enough for one word to decide
_OFF_TOPIC = 0.2  # similarity of the whole answer to the reference
_SHORTEST_KEYWORD_LIST = 5


@dataclass(frozen=True, slots=True)
class Verdict:
    """Bounds are shares of the maximum."""

    reason: Reason | None = None
    floor: float = 0.0
    ceiling: float = 1.0
    needs_judgement: bool = False


def judge(comparison: Comparison) -> Verdict:
    if comparison.answer.key == comparison.reference.passage.key:
        return Verdict(Reason.MATCHES_REFERENCE, floor=1)
    for check in (_yes_or_no, _no_substance, _gaming, _contradiction, _fact, _completeness):
        if verdict := check(comparison):
            return verdict
    return Verdict()


def _yes_or_no(comparison: Comparison) -> Verdict | None:
    reference, answer = comparison.reference, comparison.answer
    if reference.says_yes is None:
        return None
    said = stated = reply(answer)
    if said is None and not comparison.new.all():  # the question's own words, affirmed or denied
        said = not any(token.role is Role.NOT for token in answer.tokens)
    if said is None:
        return None
    if said != reference.says_yes:
        return Verdict(Reason.OPPOSITE, ceiling=0, needs_judgement=stated is None)
    if answer.has(lambda language: language.no if said else language.yes) and any(
        t.role is Role.OR for t in answer.tokens
    ):
        return Verdict(Reason.HEDGED, ceiling=0, needs_judgement=True)
    if len(reference.passage.terms) <= 1:
        return Verdict(Reason.MATCHES_REFERENCE, floor=1, needs_judgement=stated is None)
    if comparison.key.question.passage.has(lambda language: language.asks_reasons):
        return Verdict(floor=0.25)
    return Verdict(floor=0.75, needs_judgement=comparison.recall < _CLOSE)


def _no_substance(comparison: Comparison) -> Verdict | None:
    reference = comparison.reference
    if comparison.recall > 0:
        return None
    question = comparison.key.question
    restates = bool(comparison.answer.terms)
    if not comparison.new.any() and (is_short(question.passage) or not restates):
        denies = any(token.role is Role.NOT for token in comparison.answer.tokens)
        return Verdict(Reason.COPIED_QUESTION if restates else Reason.NO_ATTEMPT, ceiling=0, needs_judgement=denies)
    relevance = max(text.sentence[-1] @ comparison.reading.sentence[-1] for text in (reference.reading, question))
    if not comparison.found.any() and relevance < _OFF_TOPIC and not comparison.covered.any():
        return Verdict(Reason.OFF_TOPIC, ceiling=0, needs_judgement=True)
    return None


def _gaming(comparison: Comparison) -> Verdict | None:
    if contradictions.is_hedged(comparison):
        return Verdict(Reason.HEDGED, ceiling=0.25, needs_judgement=True)
    if _is_keyword_list(comparison):
        return Verdict(Reason.KEYWORD_LIST, ceiling=0.5, needs_judgement=True)
    return None


def _is_keyword_list(comparison: Comparison) -> bool:
    """Words with no grammar, out of the reference's order, where the reference is a sentence or they outnumber it."""
    answer, reference = comparison.answer, comparison.reference
    links = sum(token.role is not Role.CONTENT or token.has_attached_and for token in answer.tokens)
    if len(answer.terms) < _SHORTEST_KEYWORD_LIST or links > len(answer.tokens) // 8 or not comparison.recall:
        return False
    sizes = np.bincount(comparison.segments)
    if len(sizes) > 1 and sizes.mean() > 1.3:  # short phrases, as in notes
        return False
    matched = comparison.matches > 0
    in_order = (matched[:-1, :-1] & matched[1:, 1:]).sum()
    is_list = np.bincount(reference.ideas).mean() <= 2 and reference.ideas.max() >= 2
    padded = comparison.extra.sum() > matched.any(axis=0).sum()
    return bool(padded or (not is_list and in_order < matched.any(axis=0).sum() / 2))


def _contradiction(comparison: Comparison) -> Verdict | None:
    reference, fact = comparison.reference, comparison.reference.fact
    numbers = contradictions.wrong_numbers(comparison)
    if fact and numbers[fact.terms].any():
        partly = fact.is_number and bool(comparison.found[fact.terms].any())
        return Verdict(Reason.WRONG_NUMBER, ceiling=0.25 * partly, needs_judgement=partly)
    negated = _in_close_ideas(comparison, contradictions.negated_terms(comparison))
    if fact and (fact.is_name or fact.is_number) and negated[fact.terms].any():
        return _without_ideas(comparison, negated, Reason.NEGATED)
    opposed = _in_close_ideas(comparison, contradictions.opposed_terms(comparison))
    if not comparison.mirrors:
        dates = numbers & [bool(term.quantity and term.quantity.is_date) for term in reference.passage.terms]
        if dates.any():
            return _without_ideas(comparison, dates, Reason.WRONG_NUMBER)
        return Verdict(needs_judgement=True) if (numbers | negated | opposed).any() else None
    if numbers.any():
        return _without_ideas(comparison, numbers, Reason.WRONG_NUMBER)
    if comparison.recall >= 0.3 and swaps.interchanged_segments(comparison):
        return Verdict(Reason.SWAPPED, ceiling=0.25, needs_judgement=True)
    reversed_roles = comparison.recall + reference.wanted @ opposed >= _CLOSE and swaps.has_reversed_roles(comparison)
    # Two reversals in one idea cancel out: "longer and slower" for "shorter and faster".
    turns = (
        np.bincount(reference.ideas, opposed & ~negated) + (np.bincount(reference.ideas, negated) > 0) + reversed_roles
    )
    reversed_ideas = turns[reference.ideas] % 2 == 1
    if reversed_ideas.any():
        reason = Reason.SWAPPED if reversed_roles else Reason.NEGATED if negated.any() else Reason.OPPOSITE
        return _without_ideas(comparison, reversed_ideas, reason)
    if turns.any():
        return Verdict(needs_judgement=True)
    names = contradictions.replaced_terms(comparison) & reference.names
    return _without_ideas(comparison, names, Reason.WRONG_FACT) if names.any() else None


def _in_close_ideas(comparison: Comparison, terms: Flags) -> Flags:
    """Keep the terms whose idea the answer otherwise follows."""
    reference = comparison.reference
    if not terms.any() or (reference.fact and terms[reference.fact.terms].any()):
        return terms
    followed = np.bincount(reference.ideas, (comparison.found > 0) | terms) / np.bincount(reference.ideas)
    close: Flags = terms & (followed[reference.ideas] >= _CLOSE)
    return close


def _without_ideas(comparison: Comparison, terms: Flags, reason: Reason) -> Verdict:
    reference = comparison.reference
    if reference.fact and len(reference.fact.items) == 1 and terms[reference.fact.terms].any():
        return Verdict(reason, ceiling=0, needs_judgement=reason is not Reason.NEGATED)
    lost = comparison.idea_shares()[np.unique(reference.ideas[terms])].sum()
    return Verdict(reason, ceiling=float(np.clip(1 - lost, 0, 0.75)), needs_judgement=True)


def _fact(comparison: Comparison) -> Verdict | None:
    fact = comparison.reference.fact
    if not fact:
        return None
    stated = np.array([_states(comparison, fact, item) for item in fact.items])
    extra = sum(
        bool(is_extra) and not is_category(term) and not term.token.negated
        for term, is_extra in zip(comparison.answer.terms, comparison.extra, strict=True)
    )
    if (stated >= MISSPELT).all():
        is_plain = not extra and (stated == SAME).all()
        has_rivals = any(contradictions.rival_numbers(comparison, row) for row in fact.terms)
        is_doubtful = has_rivals or (stated < SAME).any()
        return Verdict(Reason.MATCHES_REFERENCE, floor=1 if is_plain else 0.9, needs_judgement=bool(is_doubtful))
    share = float((stated >= MISSPELT).mean())
    if share:
        is_settled = fact.is_name or fact.is_number or not extra
        return Verdict(Reason.INCOMPLETE, share, max(share, 0.5) if is_settled else 1, needs_judgement=fact.is_number)
    if fact.is_name and not comparison.found[fact.terms].any():
        return Verdict(Reason.WRONG_FACT, ceiling=0)
    if fact.is_name and contradictions.replaced_terms(comparison)[fact.terms].any():
        return Verdict(Reason.WRONG_FACT, ceiling=0.25, needs_judgement=True)
    if fact.is_number:
        ours = [comparison.reference.passage.terms[row].quantity for row in fact.terms]
        fits = any(a and term.quantity and a.fits(term.quantity) for a in ours for term in comparison.answer.terms)
        if fits or comparison.recall:
            return Verdict(Reason.INCOMPLETE, floor=0.5 * fits, ceiling=0.75, needs_judgement=True)
        return Verdict(Reason.WRONG_FACT, ceiling=0)
    return None


def _states(comparison: Comparison, fact: Fact, item: list[int]) -> float:
    """How surely the answer has an item. A surname stands for a name in Latin letters."""
    reference = comparison.reference
    strength = float(comparison.found[item].min())
    last = reference.passage.terms[item[-1]]
    is_person = fact.is_name and reference.names[item].all() and last.word.language.code != "ar"
    if is_person and len(item) > 1 and comparison.key.question.passage.has(lambda language: language.asks_person):
        return max(strength, float(comparison.found[item[-1]]))
    return strength


def _completeness(comparison: Comparison) -> Verdict | None:
    reference = comparison.reference
    if not reference.passage.terms:
        return None
    if comparison.recall >= 0.95 and (is_short(comparison.key.question.passage) or comparison.found.all()):
        return Verdict(Reason.MATCHES_REFERENCE, floor=0.9 if comparison.extra.any() else 1)
    # With no words of its own, the answer cannot have said the other ideas differently.
    found, shares = comparison.by_idea(comparison.found), comparison.idea_shares()
    if not comparison.extra.any() and ((found == 0) & (shares > 0)).any() and _has_parallel_ideas(comparison):
        has, lacks = float(shares @ (found >= 0.95)), float(shares @ (found == 0))
        return Verdict(Reason.INCOMPLETE, floor=has, ceiling=1 - lacks * 0.8)
    if comparison.recall >= _CLOSE and comparison.mirrors and contradictions.replaced_terms(comparison).any():
        return Verdict(needs_judgement=True)
    return None


def _has_parallel_ideas(comparison: Comparison) -> bool:
    """Whether each idea is asked for, as in a list or a comparison, and none only explains another."""
    reference = comparison.reference
    sizes = np.bincount(reference.ideas, reference.wanted > 0)
    return is_short(comparison.key.question.passage) and bool(swaps.topics(reference).any() or sizes.max() <= 4)
