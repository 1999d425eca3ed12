"""What a marker would settle at a glance. A verdict bounds the model's estimate from above or below."""

from dataclasses import dataclass

import numpy as np

from nuqta.answers import contradictions, gaming, swaps
from nuqta.answers.comparison import Comparison
from nuqta.answers.facts import Fact
from nuqta.answers.layout import Flags, is_short, reply
from nuqta.answers.matching import MISSPELT, SAME
from nuqta.exam import Reason
from nuqta.text.language import Role
from nuqta.text.spelling import is_same_form

_CLOSE = 0.6  # of an idea's terms: the answer follows the reference closely enough for one word to decide
_ALL = 0.9  # of an idea's terms
_OFF_TOPIC = 0.2  # similarity of the whole answer to the reference and to the question
_TRANSLATED = 0.75  # of `Comparison.covered`
_NEAR_MISS = 10  # years, or percent
_LONGEST_BARE_ANSWER = 4  # terms


@dataclass(frozen=True, slots=True)
class Verdict:
    """Bounds are shares of the maximum."""

    reason: Reason | None = None
    floor: float = 0.0
    ceiling: float = 1.0
    needs_judgement: bool = False
    is_firm: bool = False  # few teachers would mark it otherwise


def judge(comparison: Comparison) -> Verdict:
    if comparison.answer.key == comparison.reference.passage.key:
        return Verdict(Reason.MATCHES_REFERENCE, floor=1, is_firm=True)
    verdict = _yes_or_no(comparison) or _no_substance(comparison) or _gaming(comparison)
    if verdict:
        return verdict
    fault, on_fact = _wrong_number(comparison) or _contradiction(comparison), _fact(comparison)
    if fault and on_fact:
        return on_fact if on_fact.ceiling < fault.ceiling else fault
    return fault or on_fact or _completeness(comparison) or Verdict()


def _yes_or_no(comparison: Comparison) -> Verdict | None:
    reference, answer = comparison.reference, comparison.answer
    if reference.says_yes is None:
        return None
    said = reply(answer)
    is_stated = said is not None
    if said is None and not comparison.key.given(answer).any():
        return None
    if said is None:  # the question's own words, affirmed or denied
        said = not any(token.role is Role.NOT or token.negated for token in answer.tokens)
    if said != reference.says_yes:
        return Verdict(Reason.OPPOSITE, ceiling=0, needs_judgement=not is_stated, is_firm=is_stated)
    other_replies = answer.find(lambda language: language.no if said else language.yes)
    if any(
        span.start and answer.tokens[span.start - 1].role in (Role.OR, Role.AND) and span.start <= 2
        for span in other_replies
    ):
        return Verdict(Reason.HEDGED, ceiling=0, needs_judgement=True)
    explains = any(
        not given and term.first
        for term, given in zip(reference.passage.terms, comparison.key.given(reference.passage), strict=True)
    )
    if not explains:
        return Verdict(Reason.MATCHES_REFERENCE, floor=1, needs_judgement=not is_stated, is_firm=is_stated)
    if comparison.key.question.passage.has(lambda language: language.asks_reasons):
        return _gaming(comparison) or _wrong_number(comparison) or _completeness(comparison) or Verdict(floor=0.25)
    return _wrong_number(comparison) or Verdict(floor=0.75, needs_judgement=comparison.recall < _CLOSE)


def _no_substance(comparison: Comparison) -> Verdict | None:
    if comparison.recall > 0:
        return None
    question, answer = comparison.key.question, comparison.answer
    if not comparison.new.any() and (is_short(question.passage) or not answer.terms):
        denies = any(token.role is Role.NOT for token in answer.tokens)
        return Verdict(Reason.COPIED_QUESTION if answer.terms else Reason.NO_ATTEMPT, ceiling=0, needs_judgement=denies)
    meaning = comparison.reading.sentence[-1]
    relevance = max(text.sentence[-1] @ meaning for text in (comparison.reference.reading, question))
    if relevance < _OFF_TOPIC and not comparison.covered.any() and not any(term.quantity for term in answer.terms):
        return Verdict(Reason.OFF_TOPIC, ceiling=0)
    return None


def _gaming(comparison: Comparison) -> Verdict | None:
    if gaming.is_hedged(comparison):
        return Verdict(Reason.HEDGED, ceiling=0.25, needs_judgement=True)
    if gaming.is_keyword_list(comparison):
        return Verdict(Reason.KEYWORD_LIST, ceiling=0.25, needs_judgement=True)
    return None


def _wrong_number(comparison: Comparison) -> Verdict | None:
    reference, fact = comparison.reference, comparison.reference.fact
    wrong = contradictions.wrong_numbers(comparison)
    if not wrong.any():
        return None
    if fact and wrong[fact.terms].any() and (fact.is_number or len(fact.items) == 1):
        partly = fact.is_number and bool(comparison.found[fact.terms].any())
        is_near = partly or contradictions.nearest_miss(comparison) <= _NEAR_MISS
        return Verdict(Reason.WRONG_NUMBER, ceiling=0.25 * partly, needs_judgement=partly, is_firm=not is_near)
    if not comparison.mirrors:
        wrong &= [bool(term.quantity and term.quantity.is_date) for term in reference.passage.terms]
    return _without_ideas(comparison, wrong, Reason.WRONG_NUMBER) if wrong.any() else Verdict(needs_judgement=True)


def _contradiction(comparison: Comparison) -> Verdict | None:
    reference, fact = comparison.reference, comparison.reference.fact
    negated = _in_close_ideas(comparison, contradictions.negated_terms(comparison))
    if fact and (fact.is_name or fact.is_number) and negated[fact.terms].any():
        return _without_ideas(comparison, negated, Reason.NEGATED)
    if fact:
        negated[list(fact.rejected)] = False
    opposed = _in_close_ideas(comparison, contradictions.opposed_terms(comparison))
    if not comparison.mirrors or contradictions.is_also_affirmed(comparison, negated):
        return Verdict(needs_judgement=True) if (negated | opposed).any() else None
    if comparison.recall >= 0.3 and swaps.interchanged_segments(comparison):
        return Verdict(Reason.SWAPPED, ceiling=0.25, needs_judgement=True)
    if swaps.breaks_required_order(comparison):
        return Verdict(Reason.SWAPPED, ceiling=0.5, needs_judgement=True)
    is_reversed = comparison.recall + reference.wanted @ opposed >= _CLOSE and swaps.has_reversed_roles(comparison)
    # Two reversals in one idea cancel out: "longer and slower" for "shorter and faster".
    turns = np.bincount(reference.ideas, opposed & ~negated) + (np.bincount(reference.ideas, negated) > 0) + is_reversed
    if (turns % 2).any() and not swaps.compares_other_way(comparison, opposed):
        reason = Reason.SWAPPED if is_reversed else Reason.NEGATED if negated.any() else Reason.OPPOSITE
        return _without_ideas(comparison, turns[reference.ideas] % 2 == 1, reason)
    if turns.any():
        return Verdict(needs_judgement=True)
    names = contradictions.replaced_terms(comparison) & reference.names
    if names.any() and not (fact and _is_translated(comparison, fact.terms)):
        return _without_ideas(comparison, names, Reason.WRONG_FACT)
    return None


def _in_close_ideas(comparison: Comparison, terms: Flags) -> Flags:
    """Keep the terms whose idea the answer otherwise follows."""
    reference = comparison.reference
    if not terms.any() or (reference.fact and terms[reference.fact.terms].any()):
        return terms
    followed = np.bincount(reference.ideas, (comparison.found > 0) | terms) / np.bincount(reference.ideas)
    close: Flags = terms & (followed[reference.ideas] >= _CLOSE)
    return close


def _without_ideas(comparison: Comparison, terms: Flags, reason: Reason) -> Verdict:
    """Take away the marks of the ideas that these terms belong to."""
    reference, fact = comparison.reference, comparison.reference.fact
    if fact and len(fact.items) == 1 and terms[fact.terms].any():
        return Verdict(reason, ceiling=0, needs_judgement=True)
    lost = comparison.idea_shares()[np.unique(reference.ideas[terms])].sum()
    return Verdict(
        reason,
        ceiling=float(
            np.clip(1 - lost, 0, 0.5 if fact or reason in (Reason.WRONG_FACT, Reason.WRONG_NUMBER) else 0.75)
        ),
        needs_judgement=True,
    )


def _fact(comparison: Comparison) -> Verdict | None:
    fact = comparison.reference.fact
    if not fact:
        return None
    stated = np.array([_states(comparison, fact, item) for item in fact.items])
    adds = bool(comparison.foreign.any())
    share = float((stated >= MISSPELT).mean())
    if share == 1 and comparison.matches[list(fact.rejected)][:, comparison.asserted].any():  # it names both options
        in_order = comparison.matches[fact.terms[0]].argmax() < comparison.matches[fact.rejected[0]].argmax()
        compares = len(comparison.answer.terms) > 2 and comparison.segments.max() == 0
        return Verdict(
            floor=0.9 * (in_order and compares),
            ceiling=1 if len(comparison.answer.terms) > 2 else 0.25,
            needs_judgement=True,
        )
    if share == 1 and fact.is_number and contradictions.has_other_unit(comparison):
        return Verdict(Reason.WRONG_NUMBER, ceiling=0.5, needs_judgement=True)
    if share == 1:
        has_rivals = any(contradictions.rival_numbers(comparison, row) for row in fact.terms)
        is_doubtful = has_rivals or bool((stated < SAME).any()) or _is_other_form(comparison, fact)
        is_plain = not adds and not is_doubtful
        return Verdict(Reason.MATCHES_REFERENCE, 1 if is_plain else 0.9, needs_judgement=is_doubtful, is_firm=is_plain)
    if share:
        is_all = fact.is_name or fact.is_number or not adds  # else its other words may be the missing items
        own = comparison.found * swaps.distinctive(comparison.reference)
        has_part = bool(((stated == 0) & [own[item].any() for item in fact.items]).any())
        ceiling = max(share, 0.5) if is_all and not has_part else 1
        return Verdict(Reason.INCOMPLETE, share, ceiling, needs_judgement=fact.is_number or ceiling == 1)
    return _missing_fact(comparison, fact)


def _missing_fact(comparison: Comparison, fact: Fact) -> Verdict | None:
    terms = comparison.reference.passage.terms
    if fact.is_number:
        ours = [terms[row].quantity for row in fact.terms]
        fits = any(a and term.quantity and a.fits(term.quantity) for a in ours for term in comparison.answer.terms)
        if fits or comparison.recall:
            return Verdict(Reason.INCOMPLETE, floor=0.5 * fits, ceiling=0.5, needs_judgement=True)
        return Verdict(Reason.WRONG_FACT, ceiling=0)
    telling = [row for row in fact.terms if terms[row].word.folded not in terms[row].word.language.name_links]
    found = comparison.found[telling or fact.terms]
    if not found.any() and fact.is_name:
        return Verdict(Reason.WRONG_FACT, ceiling=0, is_firm=fact.is_option)
    if not found.any():
        is_whole = (comparison.reference.wanted > 0).sum() == len(fact.items)
        is_bare = is_whole and comparison.new.sum() <= _LONGEST_BARE_ANSWER
        return (
            Verdict(Reason.WRONG_FACT, ceiling=0.25) if is_bare and comparison.covered[fact.terms].max() < 0.5 else None
        )
    if not fact.is_name:
        return None
    if contradictions.names_another(comparison, fact.terms):
        return Verdict(Reason.WRONG_FACT, ceiling=0.25, needs_judgement=True)
    if comparison.key.question.passage.has(lambda language: language.asks_person):  # a long name is rarely given whole
        is_known_part = (found[-1] or found.mean() > 0.5) and not any(terms[row].quantity for row in fact.terms)
        return Verdict(floor=0.8 * bool(is_known_part), ceiling=1 if is_known_part else 0.5, needs_judgement=True)
    return None


def _states(comparison: Comparison, fact: Fact, item: list[int]) -> float:
    """How surely the answer has an item: its weakest term, or the part that is enough by itself."""
    strength = float(comparison.found[item].min())
    if fact.enough and not contradictions.replaced_terms(comparison)[item].any():
        strength = max(strength, float(comparison.found[list(fact.enough)].min()))
    return max(strength, MISSPELT) if not fact.is_number and _is_translated(comparison, item) else strength


def _is_translated(comparison: Comparison, rows: list[int]) -> bool:
    """The answer's own words are in another language, and the encoder takes them for these terms."""
    ours = comparison.reference.passage.terms[rows[0]].word.language
    theirs = {
        term.word.language for term, extra in zip(comparison.answer.terms, comparison.extra, strict=True) if extra
    }
    return bool(theirs) and ours not in theirs and bool(comparison.covered[rows].min() >= _TRANSLATED)


def _is_other_form(comparison: Comparison, fact: Fact) -> bool:
    """A phrase turned round, or a word with another ending, which in a grammar question is another answer."""
    places = comparison.matches.argmax(axis=1)
    if not fact.is_name and any(places[item[0]] > places[item[-1]] for item in fact.items):
        return True
    ours = comparison.reference.passage.terms[fact.terms[0]]
    if len(fact.terms) > 1 or ours.quantity:
        return False
    return not any(is_same_form(ours.word, term.word) for term in comparison.answer.terms)


def _completeness(comparison: Comparison) -> Verdict | None:
    reference = comparison.reference
    if not reference.passage.terms:
        return None
    asks_briefly = is_short(comparison.key.question.passage)
    # The reference with a word or two changed: the encoder cannot tell a synonym from a rival of the same sort.
    is_changed = comparison.mirrors and comparison.foreign.any() and comparison.found.mean() >= 0.4
    if is_changed and (comparison.recall <= 0.7 or contradictions.replaced_terms(comparison).any()):
        return Verdict(needs_judgement=True)
    if comparison.recall >= 0.95 and (asks_briefly or comparison.found.all()):
        return Verdict(Reason.MATCHES_REFERENCE, floor=0.9 if comparison.extra.any() else 1)
    if not asks_briefly or not _has_parallel_ideas(comparison):
        return None
    # Words that the ideas share only carry the sentence. An idea is told by its own.
    own = swaps.distinctive(reference).astype(np.float32)
    found = comparison.by_idea(comparison.found * own) / np.maximum(comparison.by_idea(own), 1e-9)
    shares = comparison.idea_shares()
    has, lacks = float(shares @ (found >= _ALL)), float(shares @ (found <= 0.25))
    if has > 0.99:
        return Verdict(Reason.MATCHES_REFERENCE, floor=0.8)
    # With hardly a word of its own, the answer cannot have said the other ideas differently.
    if lacks and has and comparison.extra.sum() <= swaps.topics(reference).any():
        return Verdict(Reason.INCOMPLETE, floor=has, ceiling=1 - 0.8 * lacks)
    return None


def _has_parallel_ideas(comparison: Comparison) -> bool:
    """Whether each idea is asked for, as in a list or a comparison, and none only explains another."""
    reference = comparison.reference
    sizes = np.bincount(reference.ideas, reference.wanted > 0)
    is_pair = len(sizes) == 2 and reference.passage.terms[0].token.clause == reference.passage.terms[-1].token.clause
    return len(sizes) > 1 and bool(swaps.topics(reference).any() or sizes.max() <= 4 or is_pair)
