"""Cutting a text into tokens and sentences, in the same way for training and for use."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from nuqta.tashkeel.letters import LETTERS, WORD, spell

LONGEST_SENTENCE = 64  # tokens
# What is not an Arabic word is read as one of these: a number or foreign word, a stop, a pause, a quote, a bracket.
SIGNS = '0.،:"()-'
_SIGN_OF = {
    **dict.fromkeys(".!?؟؛;…", "."),
    **dict.fromkeys("،,", "،"),
    **dict.fromkeys("\"«»“”'‘’", '"'),
    **dict.fromkeys("([{﴿", "("),
    **dict.fromkeys(")]}﴾", ")"),
    ":": ":",
}
LINE_BREAK = "\n"
# Split by this, a text has its tokens at the odd places.
TOKEN = re.compile(
    rf"({WORD}|\d+(?:[.,٫:/]\d+)*|[^\W\d\u0600-\u06ff\ufe70-\ufeff]+|[.…!?؟]+|[\n\r]+|[^\s\w\u064b-\u065f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff])"
)


@lru_cache(maxsize=2**16)
def reading_of(token: str) -> str:
    """A word's bare letters, or a sign."""
    if token[0] in "\n\r":
        return LINE_BREAK
    return spell(token).letters or ("0" if token[0].isalnum() else _SIGN_OF.get(token[0], "-"))


def sentences(readings: Sequence[str]) -> Iterator[range]:
    """The places of the tokens of each sentence that has an Arabic word. A long one is cut at its last pause."""
    start, pause = 0, 0
    for end, reading in enumerate([*readings, LINE_BREAK]):
        if reading in (LINE_BREAK, ".") or end - start == LONGEST_SENTENCE - 1:
            is_long = reading not in (LINE_BREAK, ".")
            last = pause if is_long and pause > start + LONGEST_SENTENCE // 4 else end
            span = range(start, last + (reading != LINE_BREAK))
            if any(readings[at][0] in LETTERS for at in span):
                yield span
            start = last + 1
        elif reading in ("،", ":", ")"):
            pause = end
