"""Distinct words as arrays, with the keys that the lexicon knows them and their stems by."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nuqta.tashkeel.letters import CLASSES, LETTERS, LONGEST_WORD, SHADDA
from nuqta.tashkeel.sentences import SIGNS

Keys = NDArray[np.uint64]
Places = NDArray[np.int64]

SYMBOLS = " " + LETTERS + SIGNS
PLACES = np.arange(LONGEST_WORD)
SHIFTS = (4 * PLACES).astype(np.uint64)
# By the class that was typed, the classes that keep it. The last is UNKNOWN.
KEEPING = np.array(
    [[*(typed in ("", own) or (typed == SHADDA and SHADDA in own) for own in CLASSES), True] for typed in CLASSES]
)
_NUMBERS = str.maketrans({symbol: number for number, symbol in enumerate(SYMBOLS)})
_POWERS = np.array([pow(len(SYMBOLS) + 2, place, 2**64) for place in range(LONGEST_WORD)], dtype=np.uint64)
# It need not be right, only the same for a word's forms: the network learns how far to trust it.
_STEM = re.compile(
    "(?:[وف]?(?:[بك]?ال|لل)|[وف]?[بل](?=....)|[وف])?(.{3,}?)(?:ات|ت|ة|ون|ين|ان|وا|ا)?(?:ه|ها|هم|هما|هن|ك|كم|نا)?"
)


@dataclass(frozen=True, slots=True)
class Words:
    symbols: NDArray[np.uint8]  # word, letter; 0 past the end
    lengths: Places
    stems: Places  # word, (start, end)
    keys: Keys  # word, (its own, its stem's)

    @classmethod
    def of(cls, readings: Sequence[str]) -> "Words":
        padded = "".join(reading.ljust(LONGEST_WORD) for reading in readings).translate(_NUMBERS)
        symbols = np.frombuffer(padded.encode("ascii"), np.uint8).reshape(-1, LONGEST_WORD)
        spans = [stem.span(1) if (stem := _STEM.fullmatch(word)) else (0, len(word)) for word in readings]
        stems = np.array(spans, dtype=np.int64).reshape(-1, 2)
        in_stem = stems[:, :1] + PLACES
        stem_symbols = np.take_along_axis(symbols, in_stem % LONGEST_WORD, 1) * (in_stem < stems[:, 1:])
        keys = np.stack([symbols @ _POWERS, stem_symbols @ _POWERS], axis=1)
        return cls(symbols, (symbols > 0).sum(axis=1), stems, keys)

    def __getitem__(self, rows: Places) -> "Words":
        return Words(self.symbols[rows], self.lengths[rows], self.stems[rows], self.keys[rows])

    @property
    def is_arabic(self) -> NDArray[np.bool_]:
        return self.symbols[:, 0] <= len(LETTERS)


def unpacked(forms: Keys) -> Places:
    """The classes of each form's sixteen letters."""
    return (forms[..., None] >> SHIFTS & np.uint64(15)).astype(np.int64)


def stem_forms(forms: Keys, stems: Places) -> Keys:
    """The part of each form that lies on its word's stem."""
    starts, ends = (4 * stems.T).astype(np.uint64)
    own: Keys = forms << np.uint64(64) - ends >> np.uint64(64) - ends + starts
    return own


def spread(counts: Places) -> tuple[Places, Places]:
    """For `counts[i]` items in each row i: every item's row, and its place in that row."""
    rows = np.repeat(np.arange(len(counts)), counts)
    return rows, np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]
