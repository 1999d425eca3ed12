"""The forms that training saw for each word and each stem, and how often."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nuqta.tashkeel.letters import LONGEST_WORD, UNKNOWN
from nuqta.tashkeel.words import KEEPING, Keys, Places, spread, unpacked


@dataclass(frozen=True, slots=True)
class Forms:
    """Sorted by key."""

    keys: Keys
    forms: Keys
    counts: NDArray[np.uint16]
    commonest: Keys  # sorted too: those that have a vector of their own in the network

    def find(self, keys: Keys) -> tuple[Places, Places]:
        """For every form of these keys: its key's place in `keys`, and its own place here."""
        starts = np.searchsorted(self.keys, keys)
        owners, places = spread(np.searchsorted(self.keys, keys, side="right") - starts)
        return owners, starts[owners] + places

    def tallies(self, keys: Keys, hints: Keys) -> NDArray[np.float32]:
        """By key, letter and class, of the forms that keep the marks which that key's word was typed with."""
        owners, rows = self.find(keys)
        if hints.any():
            is_kept = KEEPING[unpacked(hints)[owners], unpacked(self.forms[rows])].all(axis=1)
            owners, rows = owners[is_kept], rows[is_kept]
        cells = (owners[:, None] * LONGEST_WORD + np.arange(LONGEST_WORD)) * (UNKNOWN + 1) + unpacked(self.forms[rows])
        counts = np.repeat(self.counts[rows], LONGEST_WORD)
        tallies = np.bincount(cells.ravel(), counts, len(keys) * LONGEST_WORD * (UNKNOWN + 1))
        return tallies.reshape(-1, LONGEST_WORD, UNKNOWN + 1)[..., :UNKNOWN].astype(np.float32)

    def numbers(self, keys: Keys) -> Places:
        """From 1 for the commonest, and 0 for the rest."""
        places = np.searchsorted(self.commonest, keys) % len(self.commonest)
        return np.where(self.commonest[places] == keys, places + 1, 0)


@dataclass(frozen=True, slots=True)
class Lexicon:
    words: Forms
    stems: Forms

    def save(self, path: Path) -> None:
        arrays = {
            f"{a.name}.{b.name}": getattr(getattr(self, a.name), b.name) for a in fields(self) for b in fields(Forms)
        }
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Lexicon":
        with np.load(path, allow_pickle=False) as arrays:
            return cls(*(Forms(*(arrays[f"{a.name}.{b.name}"] for b in fields(Forms))) for a in fields(cls)))
