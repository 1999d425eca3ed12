"""A text as the grader sees it: the language pipeline's terms, with the encoder's vectors for them."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nuqta.encoders.multilingual import Encoder
from nuqta.text.arabic import and_length
from nuqta.text.normalize import clean
from nuqta.text.passage import Passage, Term

Vectors = NDArray[np.float32]
_RAREST = 22.0  # past this, rarity only measures length


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    passage: Passage
    sentence: Vectors  # layer, dimension
    term_vectors: Vectors  # layer, term, dimension
    weights: Vectors  # how much each term tells, up to 1


def encode(passage: Passage, encoder: Encoder) -> Reading:
    text = passage.clean
    # The encoder knows few words in capitals. Some letters grow when lowered, which would move the offsets.
    encoding = encoder.encode(text.lower() if text.isupper() and len(text.lower()) == len(text) else text)
    starts = np.array([term.token.clean_start for term in passage.terms])
    ends = np.array([(last := passage.tokens[term.last]).clean_start + len(last.text) for term in passage.terms])
    first, stop = encoding.piece_ends.searchsorted(starts, side="right"), encoding.piece_starts.searchsorted(ends)
    # A term's pieces are neighbours, so its sum is the difference of two running sums.
    running = np.pad(encoding.states, ((0, 0), (1, 0), (0, 0))).cumsum(axis=1)
    weights = np.array([_weight(term, encoder) for term in passage.terms], dtype=np.float32)
    return Reading(passage, unit(encoding.means), unit(running[:, stop] - running[:, first]), weights)


@lru_cache(maxsize=4096)
def meaning(phrase: str, encoder: Encoder) -> Vectors:
    """The vector of a phrase out of its sentence."""
    return unit(encoder.encode(clean(phrase[and_length(phrase) :]).text).means[-1])


def telling(meanings: Vectors, encoder: Encoder) -> Vectors:
    """Phrases that the encoder hardly knows all lie near the empty text, and so near each other. Take that out."""
    empty = meaning("", encoder)
    return unit(meanings - (meanings @ empty)[..., None] * empty)


def unit(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    scaled: Vectors = np.divide(vectors, np.maximum(lengths, 1e-9)[..., None])
    return scaled


def _weight(term: Term, encoder: Encoder) -> float:
    return 0.8 if term.quantity else _word_weight(term.token.word.readings[-1], encoder)


@lru_cache(maxsize=65536)
def _word_weight(word: str, encoder: Encoder) -> float:
    return min(1.0, max(0.1, (encoder.rarity(word) - 6) / (_RAREST - 6)))
