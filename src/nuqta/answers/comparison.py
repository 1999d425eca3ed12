"""One answer set beside one reference, term by term."""

from dataclasses import dataclass

import numpy as np

from nuqta.answers.key import Key, Reference
from nuqta.answers.layout import Flags, Indices, is_category, segments
from nuqta.answers.reading import Reading, Vectors
from nuqta.text.passage import Passage

# Similarities of two terms' vectors that count for nothing, and for as much as the word itself.
_UNRELATED, _SYNONYMOUS = 0.4, 0.9


@dataclass(frozen=True, slots=True, eq=False)
class Comparison:
    """Matrices have a row for each term of the reference, and a column for each term of the answer."""

    key: Key
    reference: Reference
    reading: Reading
    matches: Vectors  # by spelling or value
    similarities: Vectors  # by the encoder, for each of its layers
    found: Vectors  # each reference term's best match
    covered: Vectors  # the same, counting other words for it
    new: Flags  # answer terms that do more than repeat the question
    extra: Flags  # answer terms that are in neither the question nor the reference
    segments: Indices  # of the answer

    @property
    def answer(self) -> Passage:
        return self.reading.passage

    @property
    def recall(self) -> float:
        return float(self.reference.wanted @ self.found)

    @property
    def asserted(self) -> Flags:
        return np.array([not term.token.negated for term in self.answer.terms], dtype=np.bool_)

    @property
    def foreign(self) -> Flags:
        """The extra terms that the answer asserts: neither denied, nor a title such as "king"."""
        is_title = np.array([is_category(term) for term in self.answer.terms], dtype=np.bool_)
        return self.extra & self.asserted & ~is_title

    @property
    def mirrors(self) -> bool:
        """Whether the answer is mostly the reference's own words, so that one changed word decides."""
        extra, length = self.extra.sum(), len(self.extra)
        swaps_one_name = 0 < extra <= min(4, 0.4 * length) and self.found.mean() >= 0.5 and self.reference.names.any()
        return bool((extra <= max(2, length / 4) and extra <= 0.6 * length) or swaps_one_name)

    def idea_shares(self) -> Vectors:
        """Each idea's share of the marks: half by its number of terms, half equally."""
        weights = np.bincount(self.reference.ideas, self.reference.wanted)
        shares: Vectors = ((weights + (weights > 0) / max(1, (weights > 0).sum())) / 2).astype(np.float32)
        return shares

    def by_idea(self, values: Vectors) -> Vectors:
        """The mean of a value over each idea's wanted terms."""
        ideas, wanted = self.reference.ideas, self.reference.wanted
        means: Vectors = (np.bincount(ideas, wanted * values) / np.maximum(np.bincount(ideas, wanted), 1e-9)).astype(
            np.float32
        )
        return means


def compare(reading: Reading, key: Key) -> list[Comparison]:
    """Compare an answer with each reference."""
    given = key.given(reading.passage)
    parts = segments(reading.passage)
    return [_compare(reading, key, reference, given, parts) for reference in key.references]


def _compare(reading: Reading, key: Key, reference: Reference, given: Flags, parts: Indices) -> Comparison:
    matches = reference.matcher.match(reading.passage)
    similarities = reference.reading.term_vectors @ reading.term_vectors.transpose(0, 2, 1)
    found = best(matches, axis=1)
    new = ~given | matches[~reference.given].any(axis=0)
    reworded = (best(similarities[-1][:, new], axis=1) - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)
    covered = np.maximum(found, np.minimum(reworded, 1))
    return Comparison(
        key, reference, reading, matches, similarities, found, covered, new, new & ~matches.any(axis=0), parts
    )


def closeness(comparison: Comparison) -> float:
    reference = comparison.reference
    same = reference.passage.key == comparison.answer.key
    return same + float(
        reference.wanted @ comparison.covered + reference.reading.sentence[-1] @ comparison.reading.sentence[-1]
    )


def best(values: Vectors, axis: int) -> Vectors:
    highest: Vectors = values.max(axis=axis, initial=0)
    return highest
