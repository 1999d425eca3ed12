"""How much of each idea an answer has, in the reference's words or in its own."""

from dataclasses import dataclass

import numpy as np

from nuqta.answers.comparison import Comparison, best
from nuqta.answers.feedback.strays import Strays, find_strays
from nuqta.answers.layout import Flags, flagged, is_category
from nuqta.answers.matching import AKIN
from nuqta.answers.reading import Vectors
from nuqta.answers.rules.verdict import Verdict
from nuqta.encoders.multilingual import Encoder
from nuqta.text.language import Role

EVIDENTLY_MISSED, MISSED, FOUND = 0.12, 0.3, 0.7  # of an idea's credit
_UNRELATED, _SYNONYMOUS = 0.15, 0.8  # similarities of two terms' vectors in the last layer
_RELATED_WORD = 0.9
_CLAIMED = 0.55
_NOTHING, _WHOLE = 0.05, 0.85  # of an idea's terms


@dataclass(frozen=True, slots=True, eq=False)
class Coverage:
    credit: Vectors  # for each idea, from 0 to 1
    conveyed: Vectors  # for each term of the reference, from 0 to 1
    is_wrong: Flags  # ideas that the answer contradicts or gives to another topic
    is_absent: Flags  # terms of the reference that no word of the answer stands for
    shows: Flags  # which terms of the answer (columns) stand for which of the reference
    claims: Flags  # which segments of the answer (columns) have a word of which idea's own
    left: Flags  # the answer's own words, which stand for none
    strays: Strays
    score: float  # the ideas' shares, each by its credit, within the verdict's bounds


def cover(comparison: Comparison, verdict: Verdict, encoder: Encoder) -> Coverage:
    reference, ideas = comparison.reference, comparison.reference.ideas
    is_slight = flagged(comparison.answer, lambda t: t.word.is_light or is_category(t) or t.token.role is Role.SYMBOL)
    left = comparison.extra & ~is_slight
    if comparison.attribution.subjects:
        left &= ~comparison.attribution.subjects.points
    strays = find_strays(comparison, left, encoder)

    # A name or a number has no synonym, and the encoder finds every other one near it.
    is_exact = reference.names | flagged(reference.passage, lambda t: t.quantity is not None)
    is_faulted = np.isin(np.arange(len(is_exact)), verdict.faulted)
    is_open = (~is_exact & ~is_faulted)[:, None] & ~strays.others & comparison.attribution.in_topic
    shows = ((comparison.matches > 0) & comparison.attribution.in_topic) | (comparison.reworded & is_open)
    for idea, columns in strays.renames.items():
        shows[np.ix_((ideas.of_term == idea) & ~is_exact, columns)] = True
    said = best(comparison.matches * comparison.attribution.in_topic, axis=1)
    claims, left = _claims(comparison, shows), left & ~shows.any(axis=0)
    # Where an answer gives its ideas one by one, a word in one idea's statement hardly stands for another.
    is_free = (claims | ~claims.any(axis=0) | (claims.shape[1] == 1))[ideas.of_term][:, comparison.segments]
    near = best(comparison.similarities[-1] * is_open * left * np.where(is_free, 1, _CLAIMED), axis=1)
    conveyed = np.maximum.reduce(
        [
            said,
            _RELATED_WORD * ((said >= AKIN) | shows.any(axis=1)),
            _ramp(near, _UNRELATED, _SYNONYMOUS) * _RELATED_WORD,
        ]
    ).astype(np.float32)

    # Words that the ideas share only carry the sentence: an idea with none of its own is not there.
    has_own = (ideas.mean(conveyed * ideas.own) > 0) | (ideas.mean(ideas.own.astype(np.float32)) == 0)
    is_wrong = ideas.mean((is_faulted | comparison.attribution.taken).astype(np.float32)) > 0
    is_wrong[ideas.of_term[is_faulted]] = True
    credit = _ramp(ideas.mean(conveyed), _NOTHING, _WHOLE) * has_own * ~is_wrong
    for idea, says_yes in ideas.replies.items():
        credit[idea], is_wrong[idea] = comparison.reply is says_yes, comparison.reply is (not says_yes)
    score = min(max(float(ideas.shares @ credit), verdict.floor), verdict.ceiling)
    is_absent = (ideas.needed > 0) & ~shows.any(axis=1)
    return Coverage(credit, conveyed, is_wrong, is_absent, shows, claims, left, strays, score)


def _claims(comparison: Comparison, shows: Flags) -> Flags:
    ideas, parts = comparison.reference.ideas, comparison.segments
    rows, columns = np.nonzero(shows & (ideas.own & (ideas.needed > 0))[:, None])
    claims = np.zeros((len(ideas.shares), parts.max(initial=-1) + 1), dtype=np.bool_)
    claims[ideas.of_term[rows], parts[columns]] = True
    return claims


def _ramp(values: Vectors, low: float, high: float) -> Vectors:
    scaled: Vectors = np.minimum(np.maximum((values - low) / (high - low), 0), 1)
    return scaled
