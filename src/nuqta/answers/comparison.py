"""One answer set beside one reference, term by term."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nuqta.answers.key import Key, Reference
from nuqta.answers.layout import Flags, Indices, flagged, is_category, reply, segments
from nuqta.answers.matching import AKIN
from nuqta.answers.reading import Reading, Vectors
from nuqta.answers.topics.attribution import Attribution, missed_topics, without_topics
from nuqta.answers.topics.interchanges import Interchanges
from nuqta.answers.topics.subjects import find_subjects
from nuqta.text.passage import Passage

# Similarities of two terms' vectors that count for nothing, and for as much as the word itself.
_UNRELATED, _SYNONYMOUS = 0.4, 0.9
_REWORDED = 0.65


@dataclass(frozen=True, eq=False)
class Comparison:
    """Matrices have a row for each term of the reference, and a column for each term of the answer."""

    key: Key
    reference: Reference
    reading: Reading
    in_question: Vectors  # like `matches`, with a row for each term of the question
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

    @cached_property
    def attribution(self) -> Attribution:
        reference, ours = self.reference, self.reference.subjects
        if not ours:
            return without_topics(*self.matches.shape)
        theirs = find_subjects(reference.topics, self.answer, self.in_question, self.segments)
        interchanges = Interchanges(
            reference, ours, self.reading, theirs, np.maximum(self.matches, AKIN * self.reworded)
        )
        said = np.maximum(self.matches, _nearness(self.similarities[-1]) * self.new) * interchanges.in_topic
        missed = missed_topics(reference, ours, theirs, best(said, axis=1), self.extra)
        misplaced, taken = interchanges.find(self.similarities.mean(axis=0))
        unsaid = np.isin(ours.owners, [1 << topic for topic in missed])
        return Attribution(theirs, interchanges.in_topic, misplaced, taken, missed, unsaid)

    @cached_property
    def reworded(self) -> Flags:
        """Pairs of unmatched terms that are each other's nearest, and near enough to be one said in other words."""
        nearness = self.similarities.mean(axis=0) * self.extra * (self.found == 0)[:, None]
        mutual = (nearness == best(nearness, axis=1)[:, None]) & (nearness == best(nearness, axis=0))
        pairs: Flags = mutual & (nearness >= _REWORDED)
        return pairs

    @property
    def reply(self) -> bool | None:
        return reply(self.answer)

    @cached_property
    def recall(self) -> float:
        return float(self.reference.wanted @ self.found)

    @cached_property
    def asserted(self) -> Flags:
        return flagged(self.answer, lambda term: not term.token.negated)

    @cached_property
    def foreign(self) -> Flags:
        """The extra terms that the answer asserts: neither denied, nor a title such as "king"."""
        is_title = flagged(self.answer, is_category)
        return self.extra & self.asserted & ~is_title

    @cached_property
    def mirrors(self) -> bool:
        """Whether the answer is mostly the reference's own words, so that one changed word decides."""
        extra, length = self.extra.sum(), len(self.extra)
        swaps_one_name = 0 < extra <= min(4, 0.4 * length) and self.reference.names.any() and self.found.mean() >= 0.5
        return bool((extra <= max(2, length / 4) and extra <= 0.6 * length) or swaps_one_name)

    def segment_shares(self) -> Vectors:
        """Each idea's share of the marks: half by its number of terms, half equally."""
        weights = np.bincount(self.reference.segments, self.reference.wanted)
        shares: Vectors = ((weights + (weights > 0) / max(1, (weights > 0).sum())) / 2).astype(np.float32)
        return shares

    def by_segment(self, values: Vectors) -> Vectors:
        """The mean of a value over each idea's wanted terms."""
        ideas, wanted = self.reference.segments, self.reference.wanted
        means: Vectors = (np.bincount(ideas, wanted * values) / np.maximum(np.bincount(ideas, wanted), 1e-9)).astype(
            np.float32
        )
        return means


def compare(reading: Reading, key: Key, references: Sequence[Reference]) -> list[Comparison]:
    in_question = key.matcher.match(reading.passage)
    given, parts = key.given_by(in_question), segments(reading.passage)
    return [_compare(reading, key, reference, in_question, given, parts) for reference in references]


def _compare(
    reading: Reading, key: Key, reference: Reference, in_question: Vectors, given: Flags, parts: Indices
) -> Comparison:
    matches = reference.matcher.match(reading.passage)
    similarities = reference.reading.term_vectors @ reading.term_vectors.transpose(0, 2, 1)
    found = best(matches, axis=1)
    new = ~given | matches[~reference.given].any(axis=0)
    extra = new & ~matches.any(axis=0)
    covered = np.maximum(found, _nearness(best(similarities[-1][:, new], axis=1)))
    return Comparison(key, reference, reading, in_question, matches, similarities, found, covered, new, extra, parts)


def _nearness(similarities: Vectors) -> Vectors:
    scaled: Vectors = np.minimum((similarities - _UNRELATED) / (_SYNONYMOUS - _UNRELATED), 1)
    return scaled


def closeness(comparison: Comparison) -> float:
    reference = comparison.reference
    same = reference.passage.key == comparison.answer.key
    return same + float(
        reference.wanted @ comparison.covered + reference.reading.sentence[-1] @ comparison.reading.sentence[-1]
    )


def best(values: Vectors, axis: int) -> Vectors:
    highest: Vectors = values.max(axis=axis, initial=0)
    return highest
