"""What the network is given for sentences of one length. Each distinct word's letters are there once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nuqta.tashkeel.letters import UNKNOWN
from nuqta.tashkeel.lexicon import Lexicon
from nuqta.tashkeel.words import Keys, Places, Words, spread, stem_forms, unpacked

Inputs = dict[str, NDArray[Any]]

REACH = 6  # letters to each side
TALLY_SIZE = UNKNOWN + 1


def inputs_of(words: Words, hints: Keys, tokens: Places, lexicon: Lexicon) -> Inputs:
    """`tokens` are rows of `words`, by sentence and place. `hints` are the forms that those words were typed with.

    The network answers with a row for each letter of each token, in order.
    """
    owner, place = spread(words.lengths)
    starts, letters = np.cumsum(words.lengths) - words.lengths, np.arange(len(owner))
    padded = np.pad(words.symbols, ((0, 0), (REACH, REACH)))
    stem_start, stem_end = words.stems[owner].T
    in_stem = (stem_start <= place) & (place < stem_end)
    of_word = lexicon.words.tallies(words.keys[:, 0], hints)[owner, place]
    stem_hints = stem_forms(hints, words.stems)
    of_stem = (
        lexicon.stems.tallies(words.keys[:, 1], stem_hints)[owner, (place - stem_start) * in_stem] * in_stem[:, None]
    )
    token, token_place = spread(words.lengths[tokens.ravel()])
    return {
        "windows": padded[owner[:, None], place[:, None] + np.arange(2 * REACH + 1)].astype(np.int64),
        "hints": unpacked(hints)[owner, place],
        "tallies": np.stack([_shares(of_word), _shares(of_stem)], axis=1),
        # At a word's edge, a letter is its own neighbour.
        "neighbours": np.stack([letters - (place > 0), letters + (place < words.lengths[owner] - 1)], axis=1),
        "anchors": np.stack([starts, starts + words.lengths // 2, starts + words.lengths - 1], axis=1),
        "numbers": np.stack([lexicon.words.numbers(words.keys[:, 0]), lexicon.stems.numbers(words.keys[:, 1])], axis=1),
        "tokens": tokens,
        "asked": np.stack([token, starts[tokens.ravel()[token]] + token_place], axis=1),
    }


def _shares(tallies: NDArray[np.float32]) -> NDArray[np.float32]:
    """Roots keep rare readings visible. The last number says how much was seen."""
    totals = tallies.sum(axis=1, keepdims=True)
    return np.concatenate([np.sqrt(tallies / (totals + 0.5)), np.log1p(totals) / 5], axis=1)
