"""Diacritic and word error rates in percent, case endings included (Fadel et al., 2019)."""

import re
from itertools import zip_longest

from nuqta.errors import InputError
from nuqta.tashkeel.letters import FATHATAN, LETTERS, MARK, SUKUN

_LETTER = re.compile(f"([{LETTERS}])({MARK.pattern}*)")
_WORD = re.compile(f"(?:[{LETTERS}]{MARK.pattern}*)+")


def error_rates(gold: str, ours: str) -> dict[str, float]:
    """`der` and `wer` count every letter. The `_marked` ones leave out what the gold text's conventions leave open."""
    right = _words(gold)
    everything, marked = [], []
    for word, following, own in zip_longest(right, right[1:], _words(ours)):
        everything.append(wrong := [set(a) != set(b) for (_, a), (_, b) in zip(word, own, strict=True)])
        is_settled = [bool(marks) or (at > 0 and letter in "اى") for at, (letter, marks) in enumerate(word)]
        is_settled[-1] &= not (word[-1][1] == SUKUN and following is not None and following[0][0] == "ا")
        if any(marks for _, marks in word) and any(is_settled):
            marked.append([error for error, counts in zip(wrong, is_settled, strict=True) if counts])
    if not marked:
        raise InputError("A text to measure against must be vowelled Arabic.")
    rates = {}
    for ending, words in ("", everything), ("_marked", marked):
        rates[f"der{ending}"] = round(100 * sum(map(sum, words)) / sum(map(len, words)), 3)
        rates[f"wer{ending}"] = round(100 * sum(map(any, words)) / len(words), 3)
    return rates


def _words(text: str) -> list[list[tuple[str, str]]]:
    """Tanwin is right on its letter or on the alif after it."""
    return [_LETTER.findall(word) for word in _WORD.findall(re.sub(f"([اى]){FATHATAN}", rf"{FATHATAN}\1", text))]
