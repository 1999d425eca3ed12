"""Finding a language's listed words and short phrases among tokens."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from nuqta.text.tokens import Token

Value = TypeVar("Value")
_LONGEST_PHRASE = 3


def find_entry(entries: Mapping[str, Value], tokens: Sequence[Token], at: int) -> tuple[Value, int] | None:
    """The longest entry that starts at token `at`, with the position after it."""
    if not 0 <= at < len(tokens):
        return None
    following = [token.word.folded for token in tokens[at + 1 : at + _LONGEST_PHRASE]]
    for length in range(len(following), -1, -1):
        for reading in tokens[at].word.readings:
            phrase = " ".join([reading, *following[:length]])
            if phrase in entries:
                return entries[phrase], at + length + 1
    return None
