"""Snowball stems for the languages written in Latin letters."""

from collections.abc import Callable

import Stemmer

from nuqta.text.normalize import fold


def snowball(algorithm: str) -> Callable[[str], str]:
    def stem(word: str) -> str:
        # A stemmer is not thread-safe, and making one is cheap. Accents go first, since pupils drop them.
        return str(Stemmer.Stemmer(algorithm, 0).stemWord(fold(word)))

    return stem
