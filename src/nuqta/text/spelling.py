"""Telling a misspelling of a word from another word."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from nuqta.text.arabic import ARABIC, ATTACHED_AND
from nuqta.text.tokens import Word

_LETTERS_FOR_ONE_SLIP = 5
_LETTERS_FOR_TWO_SLIPS = 10
_CASE_ENDING = re.compile("(?<=...)(?:[sx]|ون|ين|ها|هم|ا)$")
_ARABIC_CONSONANTS = str.maketrans("بتثجخدذرزسشصضطظغفقكلمن", "bttgkddrsscsdtdgfkklmn", "اويءعهح")
_LATIN_SPELLINGS = [
    ("ph|v", "f"),
    ("p", "b"),
    ("c(?=[ei])|z", "s"),
    ("x", "ks"),
    ("j", "g"),
    ("c(?!h)|q", "k"),
    ("sh", "c"),
]


@lru_cache(maxsize=65536)
def lookup_keys(word: Word) -> frozenset[str]:
    """Two words that are alike in any way below, or share a root or a pole, share one of these."""
    return word.forms | {word.sound, word.root, word.sound[:1], f"~{_consonants(word)}", word.pole or word.sound}


def is_same_word(a: Word, b: Word) -> bool:
    """The same but for clitics, inflection and the letters that pupils confuse."""
    return not a.forms.isdisjoint(b.forms) or a.sound == b.sound


def is_same_form(a: Word, b: Word) -> bool:
    """The same with the same ending, but for the plural's and the Arabic cases'."""
    ours, theirs = (
        {_CASE_ENDING.sub("", word.language.sound(reading)) for reading in word.readings} for word in (a, b)
    )
    return not ours.isdisjoint(theirs)


@lru_cache(maxsize=65536)
def plain_form(word: Word) -> str:
    """Without its article, "and" and case ending, but not cut to a stem, which two names may share."""
    bare = word.folded[1:] if word.language is ARABIC and ATTACHED_AND.match(word.folded) else word.folded
    return _CASE_ENDING.sub("", word.language.sound(bare))


def is_near_spelling(a: Word, b: Word) -> bool:
    """Within a slip of the pen. A changed start ("ethane", "methane") or a changed digit is no slip."""
    length = max(len(a.sound), len(b.sound))
    if length < _LETTERS_FOR_ONE_SLIP or a.sound[0] != b.sound[0] or not (a.sound + b.sound).isalpha():
        return False
    slips = 2 if length >= _LETTERS_FOR_TWO_SLIPS and a.sound[:4] == b.sound[:4] else 1
    return OSA.distance(a.sound, b.sound, score_cutoff=slips) <= slips


def is_transliteration(a: Word, b: Word) -> bool:
    """One name in two scripts, by its consonants: مراكش and Marrakech."""
    return (
        (a.language is ARABIC) != (b.language is ARABIC)
        and (len(_consonants(a)) > 1 or (_consonants(a) != "" and min(len(a.folded), len(b.folded)) > 3))
        and _consonants(a) == _consonants(b)
    )


@lru_cache(maxsize=65536)
def _consonants(word: Word) -> str:
    if word.language is ARABIC:
        consonants = word.sound.translate(_ARABIC_CONSONANTS)
    else:
        consonants = word.folded
        for spelling, sound in _LATIN_SPELLINGS:
            consonants = re.sub(spelling, sound, consonants)
        consonants = re.sub("[aeiouywh]", "", consonants)
    return re.sub(r"(.)\1", r"\1", consonants)
