"""Giving an answer its verdict: the order of the rules, and those on the answer as a whole."""

import numpy as np

from nuqta.answers.comparison import Comparison
from nuqta.answers.layout import is_short, reply
from nuqta.answers.rules import contradictions, gaming, swaps
from nuqta.answers.rules.fact_checks import check_fact
from nuqta.answers.rules.faults import CLOSE, check_contradiction, check_numbers, check_topics
from nuqta.answers.rules.verdict import Verdict
from nuqta.exam import Reason
from nuqta.text.language import Role

_ALL = 0.9  # of an idea's terms
_LONGEST_BRIEF_REFERENCE = 8  # terms
_LONGEST_NAME = 3  # terms
_OFF_TOPIC = 0.2  # similarity of the whole answer to the reference and to the question


def judge(comparison: Comparison) -> Verdict:
    if comparison.answer.key == comparison.reference.passage.key:
        return Verdict(Reason.MATCHES_REFERENCE, floor=1, is_firm=True)
    verdict = _yes_or_no(comparison) or _no_substance(comparison) or _gaming(comparison)
    if verdict:
        return verdict
    fault = check_topics(comparison) or check_numbers(comparison) or check_contradiction(comparison)
    on_fact = check_fact(comparison)
    if fault and on_fact:
        return on_fact if on_fact.ceiling < fault.ceiling else fault
    return fault or on_fact or _missed_topics(comparison) or _completeness(comparison) or Verdict()


def _yes_or_no(comparison: Comparison) -> Verdict | None:
    reference, answer = comparison.reference, comparison.answer
    if reference.says_yes is None:
        return None
    stated = reply(answer)
    is_stated = stated is not None
    said = stated if is_stated else _implied_reply(comparison)
    if said is None:
        return None
    if said != reference.says_yes:
        return Verdict(Reason.OPPOSITE, ceiling=0, needs_judgement=not is_stated, is_firm=is_stated)
    other_replies = answer.find(lambda language: language.no if said else language.yes)
    if any(span.start == 2 and answer.tokens[1].role in (Role.OR, Role.AND) for span in other_replies):
        return Verdict(Reason.HEDGED, ceiling=0, needs_judgement=True)
    given = comparison.key.given(reference.passage)
    if all(is_given or not term.first for term, is_given in zip(reference.passage.terms, given, strict=True)):
        return Verdict(Reason.MATCHES_REFERENCE, floor=1, needs_judgement=not is_stated, is_firm=is_stated)
    if comparison.key.question.passage.has(lambda language: language.asks_reasons):
        return _gaming(comparison) or check_numbers(comparison) or _completeness(comparison) or Verdict(floor=0.25)
    if is_stated and len(answer.tokens) == 1 and not any(token.role is Role.BUT for token in reference.passage.tokens):
        return Verdict(Reason.MATCHES_REFERENCE, floor=1, is_firm=True)  # no reason was asked for, or is given as one
    return check_numbers(comparison) or Verdict(floor=0.75, needs_judgement=comparison.recall < CLOSE)


def _implied_reply(comparison: Comparison) -> bool | None:
    """The question's own words affirmed or denied, or an opening such as "It isn't"."""
    answer = comparison.answer
    denials = [token for token in answer.tokens if token.role is Role.NOT or token.negated]
    opens_with_denial = denials and denials[0].clause == 0 and all(term.token.clause for term in answer.terms)
    return not denials if opens_with_denial or comparison.key.given(answer).any() else None


def _no_substance(comparison: Comparison) -> Verdict | None:
    if comparison.recall > 0:
        return None
    question, answer = comparison.key.question, comparison.answer
    if not comparison.new.any() and (is_short(question.passage) or not answer.terms):
        denies = any(token.role is Role.NOT for token in answer.tokens)
        return Verdict(Reason.COPIED_QUESTION if answer.terms else Reason.NO_ATTEMPT, ceiling=0, needs_judgement=denies)
    if (fact := comparison.reference.fact) and fact.is_name and len(answer.terms) <= _LONGEST_NAME:
        return None  # a wrong name, which the encoder may not know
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


def _missed_topics(comparison: Comparison) -> Verdict | None:
    """A topic left out loses its share, or most of it where the pupil's own words may imply it."""
    ideas, unsaid = comparison.reference.ideas, comparison.attribution.unsaid
    if not unsaid.any():
        return None
    has = float(ideas.shares @ (ideas.mean(comparison.found * ~unsaid) >= _ALL))
    adds = int(comparison.extra.sum()) > 1
    ceiling = 1 - (0.85 if adds else 1) * float(ideas.shares @ ideas.mean(unsaid))
    return Verdict(Reason.INCOMPLETE, min(has, ceiling), ceiling, needs_judgement=adds)


def _completeness(comparison: Comparison) -> Verdict | None:
    reference = comparison.reference
    if not reference.passage.terms:
        return None
    asks_briefly = is_short(comparison.key.question.passage)
    # The reference with a word or two changed: the encoder cannot tell a synonym from a rival of the same sort.
    is_changed = comparison.mirrors and comparison.foreign.any() and comparison.found.mean() >= 0.4
    changes_much = comparison.recall <= 0.7 and len(reference.passage.terms) <= _LONGEST_BRIEF_REFERENCE
    if is_changed and (changes_much or contradictions.replaced_terms(comparison).any()):
        return Verdict(needs_judgement=True)
    if comparison.recall >= 0.95 and (asks_briefly or comparison.found.all()):
        return Verdict(Reason.MATCHES_REFERENCE, floor=0.9 if comparison.extra.any() else 1)
    if not asks_briefly or not _has_parallel_ideas(comparison):
        return None
    # Words that the ideas share only carry the sentence. An idea is told by its own.
    own = swaps.distinctive(reference).astype(np.float32)
    found = comparison.by_segment(comparison.found * own) / np.maximum(comparison.by_segment(own), 1e-9)
    shares = comparison.segment_shares()
    has, lacks = float(shares @ (found >= _ALL)), float(shares @ (found <= 0.25))
    if has > 0.99:
        return Verdict(Reason.MATCHES_REFERENCE, floor=0.8)
    # With hardly a word of its own, the answer cannot have said the other ideas differently.
    if lacks and has and comparison.extra.sum() <= bool(reference.topics):
        return Verdict(Reason.INCOMPLETE, floor=has, ceiling=1 - 0.8 * lacks)
    return None


def _has_parallel_ideas(comparison: Comparison) -> bool:
    """Whether each idea is asked for, as in a list or a comparison, and none only explains another."""
    reference = comparison.reference
    sizes = np.bincount(reference.segments, reference.wanted > 0)
    is_pair = len(sizes) == 2 and reference.passage.terms[0].token.clause == reference.passage.terms[-1].token.clause
    return len(sizes) > 1 and bool(reference.topics or sizes.max() <= 4 or is_pair)
