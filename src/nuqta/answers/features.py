"""The measures of one answer against one reference that the shipped model reads."""

import math

import numpy as np

from nuqta.answers.comparison import Comparison, best
from nuqta.answers.feedback.coverage import EVIDENTLY_MISSED, Coverage
from nuqta.answers.key import trigrams
from nuqta.answers.layout import flagged
from nuqta.answers.reading import Vectors, unit
from nuqta.answers.rules import contradictions
from nuqta.estimators.arrays import Floats

FEATURES = 47


def describe(comparison: Comparison, coverage: Coverage) -> Floats:
    """Changing these, or their order, means rebuilding the weights."""
    measures = _words(comparison) | _meaning(comparison) | _ideas(comparison) | _conflicts(comparison)
    measures |= _findings(comparison, coverage)
    return np.array(list(measures.values()), dtype=np.float64)


def _shares(weights: Vectors) -> Vectors:
    shares: Vectors = weights / max(weights.sum(), 1e-9)
    return shares


def _words(comparison: Comparison) -> dict[str, float]:
    reference, found = comparison.reference, comparison.found
    asked = reference.reading.weights * ~reference.given
    said = comparison.reading.weights * comparison.new
    used = best(comparison.matches, axis=0)
    theirs = trigrams([term for term, is_new in zip(comparison.answer.terms, comparison.new, strict=True) if is_new])
    shared = len(theirs & reference.trigrams)
    matched = comparison.matches > 0
    return {
        "recall": comparison.recall,
        "recall_with_question_words": float(_shares(reference.reading.weights) @ found),
        "recall_of_question_words": (float(found[reference.given].sum()) + 0.5) / (int(reference.given.sum()) + 1),
        "precision": float(_shares(said) @ used),
        "amount_found": math.log1p(asked @ found),
        "amount_missed": math.log1p(asked @ (1 - found)),
        "amount_extra": math.log1p(said @ (1 - used)),
        "amount_said": math.log1p(said.sum()),
        "amount_asked": math.log1p(asked.sum()),
        "length_ratio": math.log1p(said.sum()) - math.log1p(asked.sum()),
        "share_new": float(_shares(comparison.reading.weights) @ comparison.new),
        "trigram_recall": shared / max(1, len(reference.trigrams)),
        "trigram_precision": shared / max(1, len(theirs)),
        "pairs_in_order": int((matched[:-1, :-1] & matched[1:, 1:]).any(axis=1).sum()) / max(1, len(found) - 1),
    }


def _meaning(comparison: Comparison) -> dict[str, float]:
    reference, answer = comparison.reference.reading, comparison.reading
    wanted, said = comparison.reference.wanted, answer.weights * comparison.new
    said_shares = _shares(said)
    nearest_said, nearest_asked = best(comparison.similarities, axis=2), best(comparison.similarities, axis=1)
    # Every term of a sentence leans towards its topic. Taking the topic out leaves what tells the terms apart.
    topic = 0.7 * reference.term_vectors.sum(axis=1, keepdims=True) / max(1, len(wanted))
    off_topic = unit(reference.term_vectors - topic) @ unit(answer.term_vectors - topic).transpose(0, 2, 1)
    by_layer = {
        "soft_recall": nearest_said @ wanted,
        "soft_precision": nearest_asked @ said_shares,
        "beyond_question": np.maximum(np.maximum(nearest_said, comparison.found) - comparison.reference.hinted, 0)
        @ wanted,
        "beyond_topic": best(off_topic, axis=2) @ wanted,
        "new_terms": (unit(wanted @ reference.term_vectors) * unit(said @ answer.term_vectors)).sum(axis=1),
        "sentence": (reference.sentence * answer.sentence).sum(axis=1),
    }
    question = comparison.key.question.sentence[-1]
    ours, theirs = (unit(text.sentence[-1] - (text.sentence[-1] @ question) * question) for text in (reference, answer))
    either = np.maximum(comparison.matches, comparison.similarities.mean(axis=0))
    closest = best(either, axis=1)
    # A term counts for less when it leans on an answer term that suits another better.
    exclusive = best(either * either / np.maximum(best(either, axis=0), 1e-3), axis=1)
    return {
        f"{name}_{layer}": float(value) for name, values in by_layer.items() for layer, value in enumerate(values)
    } | {
        "soft_recall_with_question_words": float(_shares(reference.weights) @ nearest_said[-1]),
        "like_question": float(answer.sentence[-1] @ question),
        "sentence_beyond_question": float(ours @ theirs),
        "either_recall": float(wanted @ closest),
        "exclusive_recall": float(wanted @ exclusive),
        "amount_conveyed": math.log1p((reference.weights * ~comparison.reference.given) @ exclusive**2),
        "amount_unrelated": math.log1p(said @ (1 - best(either, axis=0)) ** 2),
    }


def _ideas(comparison: Comparison) -> dict[str, float]:
    asked = comparison.segment_shares() > 0
    covered = comparison.by_segment(comparison.covered)[asked].tolist() or [0.0]
    found = comparison.by_segment(comparison.found)[asked].tolist() or [0.0]
    return {
        "covered": float(comparison.reference.wanted @ comparison.covered),
        "mean_idea": sum(covered) / len(covered),
        "best_idea": max(covered),
        "worst_idea": min(covered),
        "ideas_touched": sum(map(bool, found)) / len(found),
    }


def _conflicts(comparison: Comparison) -> dict[str, float]:
    reference = comparison.reference
    negates = [any(term.token.negated for term in text.terms) for text in (reference.passage, comparison.answer)]
    is_number = flagged(reference.passage, lambda term: term.quantity is not None)
    return {
        "one_negates": negates[0] != negates[1],
        "negated": float(reference.wanted @ contradictions.negated_terms(comparison)),
        "opposed": bool(contradictions.opposed_terms(comparison).any()),
        "replaced": bool(comparison.mirrors and contradictions.replaced_terms(comparison).any()),
        "numbers_missed": float((reference.wanted * is_number) @ (1 - comparison.found)),
    }


def _findings(comparison: Comparison, coverage: Coverage) -> dict[str, float]:
    shares, said = _shares(comparison.reference.ideas.shares), _shares(comparison.reading.weights)
    return {
        "ideas_credited": float(shares @ coverage.credit),
        "ideas_missed": float(shares @ (coverage.credit <= EVIDENTLY_MISSED)),
        "ideas_wrong": float(shares @ coverage.is_wrong),
        "irrelevant": float(said @ coverage.strays.terms),
    }
