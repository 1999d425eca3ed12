"""From the network's scores for each letter to whole words' forms."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nuqta.tashkeel.letters import UNKNOWN
from nuqta.tashkeel.lexicon import Lexicon
from nuqta.tashkeel.words import KEEPING, SHIFTS, Keys, Places, Words, spread, unpacked

_SEEN_BONUS = 1.0  # in log chance, for a form that the lexicon has
_COUNT_WEIGHT = 0.25
_SETTLED = np.log(0.95)
_MOST_READINGS = 6
_LEAST_CHANCE = 1e-4


@dataclass(frozen=True, slots=True)
class Chances:
    words: Words
    logs: NDArray[np.float32]  # by letter, through all the words, and class

    @property
    def starts(self) -> Places:
        return np.cumsum(self.words.lengths) - self.words.lengths


def chances_of(scores: NDArray[np.float32], tokens: Words, hints: Keys) -> Chances:
    """Of the tokens that are Arabic words, given the marks that they were typed with."""
    token, place = spread(tokens.lengths)
    scores = np.where(KEEPING[unpacked(hints)[token, place], :UNKNOWN], scores, -1e4) if hints.any() else scores
    scores = scores[tokens.is_arabic[token]]
    scores -= scores.max(axis=1, keepdims=True)
    scores -= np.log(np.exp(scores).sum(axis=1, keepdims=True))
    return Chances(tokens[np.flatnonzero(tokens.is_arabic)], scores)


def best_forms(chances: Chances, lexicon: Lexicon | None, least: float) -> Keys:
    """A letter whose class has less than the `least` chance is left bare."""
    classes = chances.logs.argmax(axis=1)
    if lexicon:
        _prefer_seen(chances, classes, lexicon)
    classes[np.exp(chances.logs[np.arange(len(classes)), classes]) < least] = 0
    return np.add.reduceat(classes.astype(np.uint64) << SHIFTS[spread(chances.words.lengths)[1]], chances.starts)


def _prefer_seen(chances: Chances, classes: Places, lexicon: Lexicon) -> None:
    """Letters that are chosen one by one can mix two readings into no word at all."""
    lengths, starts, best = chances.words.lengths, chances.starts, chances.logs.max(axis=1)
    doubtful = np.flatnonzero(np.add.reduceat(best, starts) < _SETTLED)
    owners, rows = lexicon.words.find(chances.words.keys[doubtful, 0])
    words = doubtful[owners]
    form, place = spread(lengths[words])
    letters, seen = starts[words[form]] + place, unpacked(lexicon.words.forms[rows])[form, place]
    seen = np.where(seen == UNKNOWN, classes[letters], seen)
    losses = np.bincount(form, best[letters] - chances.logs[letters, seen], len(rows))
    order = np.lexsort((losses - _COUNT_WEIGHT * np.log(lexicon.words.counts[rows]), words))
    winners = order[np.unique(words[order], return_index=True)[1]]
    taken = np.isin(form, winners[losses[winners] < _SEEN_BONUS])
    classes[letters[taken]] = seen[taken]


def other_forms(chances: Chances) -> Iterator[list[tuple[int, float]]]:
    """Each word's likeliest forms, with their chances."""
    options = [
        [(number, chance) for number, chance in enumerate(letter) if chance > _LEAST_CHANCE]
        for letter in np.exp(chances.logs).tolist()
    ]
    for start, length in zip(chances.starts.tolist(), chances.words.lengths.tolist(), strict=True):
        forms = [(0, 1.0)]
        for place in range(length):
            longer = ((form | own << 4 * place, a * b) for form, a in forms for own, b in options[start + place])
            forms = sorted(longer, key=lambda pair: -pair[1])[:_MOST_READINGS]
        yield [pair for pair in forms if pair[1] > _LEAST_CHANCE * forms[0][1]]
