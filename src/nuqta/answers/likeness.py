"""The ways in which two answers to a question can be alike. A mark on one passes to the other along them."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array

from nuqta.answers import bags
from nuqta.answers.evidence import Evidence
from nuqta.answers.layout import Indices
from nuqta.estimators.arrays import Floats, gaussian_kernel

# The variance, in squared shares of the maximum, that each explains until the teacher's marks say otherwise.
AMPLITUDES = {
    "question": 0.003,
    "sentence": 0.006,
    "terms_middle_layer": 0.006,
    "terms_last_layer": 0.006,
    "letters": 0.004,
    "letters_squared": 0.004,
    "letters_added_up": 0.003,
    "stems_added_up": 0.003,
    "stems": 0.004,
    "stem_pairs": 0.002,
    "numbers": 0.001,
    "estimate": 0.01,
    "covered": 0.003,
    "length": 0.002,
    "near_miss": 0.003,
    "features": 0.002,
}
_PAIR_REACH = 3


class Likeness:
    """Kernels between one question's distinct attempts."""

    def __init__(self, answers: Sequence[Evidence], estimates: Floats, features: Floats) -> None:
        self._vectors = np.array([answer.vectors for answer in answers]).transpose(1, 0, 2).copy()
        self._spreads = np.maximum(0.05, 1 - (self._vectors.mean(axis=1) ** 2).sum(axis=1))
        word_counts, words = bags.count(answer.words for answer in answers)
        letters = word_counts @ bags.count(map(_letter_sequences, words))[0]
        self._letters = _weighted_by_rarity(letters)
        self._letter_sets = letters.sign()
        self._stems = bags.presence(("", *answer.stems) for answer in answers)
        self._pairs = bags.presence(("", *_stem_pairs(answer.stems)) for answer in answers)
        self._numbers = bags.presence(answer.numbers or ("",) for answer in answers)
        self._lengths = np.log1p([[len(answer.words)] for answer in answers])
        self._estimates = estimates - 0.5
        self._reasons = np.unique(
            [f"{answer.verdict.reason} {answer.verdict.needs_judgement}" for answer in answers], return_inverse=True
        )[1]
        self._nearness = np.array([answer.nearness for answer in answers])
        self._features = features
        covered = np.array([answer.covered for answer in answers], dtype=np.float64)
        covered -= covered.mean(axis=0)
        self._covered = covered / np.sqrt((covered**2).sum(axis=1).mean() + 0.01)

    def kernels(self, a: Indices, b: Indices) -> Iterator[Floats]:
        """In the order of `AMPLITUDES`."""
        yield np.ones((len(a), len(b)))
        for vectors, spread in zip(self._vectors, self._spreads, strict=True):
            yield gaussian_kernel(vectors[a], vectors[b], float(np.sqrt(spread)))
        yield (letters := self.in_letters(a, b))
        yield letters**2
        yield _products(self._letter_sets, a, b) / max(1, self._letter_sets.nnz / self._letter_sets.shape[0])
        yield (shared := _products(self._stems, a, b)) / (self._stems.nnz / self._stems.shape[0])
        yield _overlap(self._stems, shared, a, b)
        yield _overlap(self._pairs, _products(self._pairs, a, b), a, b)
        yield _overlap(self._numbers, _products(self._numbers, a, b), a, b)
        yield np.outer(self._estimates[a], self._estimates[b])
        yield self._covered[a] @ self._covered[b].T
        yield from self._outline_kernels(a, b)

    def in_letters(self, a: Indices, b: Indices) -> Floats:
        return _products(self._letters, a, b)

    def in_outline(self, a: Indices, b: Indices) -> Floats:
        """Alike in how they stand to the reference, whatever their words."""
        length, near_miss, features = self._outline_kernels(a, b)
        return 0.3 * length + near_miss + features

    def _outline_kernels(self, a: Indices, b: Indices) -> Iterator[Floats]:
        yield gaussian_kernel(self._lengths[a], self._lengths[b], 1)
        yield (self._reasons[a, None] == self._reasons[b]) * gaussian_kernel(self._nearness[a], self._nearness[b], 0.2)
        yield gaussian_kernel(self._features[a], self._features[b], np.sqrt(self._features.shape[1]))

    def covariance(self, a: Indices, b: Indices, amplitudes: Floats) -> Floats:
        total = np.zeros((len(a), len(b)))
        for amplitude, kernel in zip(amplitudes, self.kernels(a, b), strict=True):
            total += amplitude * kernel
        return total

    def variance(self, rows: Indices, amplitudes: Floats) -> Floats:
        blocks = np.array_split(rows, -(-len(rows) // 128))
        return np.concatenate([self.covariance(block, block, amplitudes).diagonal() for block in blocks])


def _letter_sequences(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + size] for size in range(2, 6) for at in range(len(padded) - size + 1)]


def _stem_pairs(stems: Sequence[str]) -> list[str]:
    return [f"{stem} {later}" for at, stem in enumerate(stems, 1) for later in stems[at : at + _PAIR_REACH]]


def _weighted_by_rarity(counts: csr_array) -> csr_array:
    """TF-IDF rows of length 1."""
    weighted = counts.copy()
    rarity = 1 + np.log((1 + counts.shape[0]) / (1 + np.bincount(counts.indices, minlength=counts.shape[1])))
    weighted.data = ((1 + np.log(counts.data)) * rarity[counts.indices]).astype(np.float32)
    lengths = np.sqrt((weighted * weighted).sum(axis=1))
    return csr_array(diags_array(1 / np.maximum(lengths, 1e-9)) @ weighted)


def _products(bag: csr_array, a: Indices, b: Indices) -> Floats:
    return np.asarray((bag[a] @ bag[b].T).toarray(), dtype=np.float64)


def _overlap(bag: csr_array, shared: Floats, a: Indices, b: Indices) -> Floats:
    """The Jaccard index."""
    sizes = np.diff(bag.indptr)
    overlap: Floats = shared / (sizes[a, None] + sizes[b] - shared)
    return overlap
