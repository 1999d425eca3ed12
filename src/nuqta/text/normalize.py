"""Removing what does not change a text's meaning, while remembering where each character was typed."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

_CLUSTER = re.compile("(?s).[\u0300-\u036f\u064b-\u065f\u0670]*")
_SIGNS = {
    **dict.fromkeys("’‘ʼ`´", "'"),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **{power: f"^{unicodedata.digit(power)}" for power in "⁰¹²³⁴⁵⁶⁷⁸⁹"},
    **{part: " " + unicodedata.normalize("NFKC", part).replace("⁄", "/") for part in "¼½¾⅓⅔⅕⅛"},
    "٫": ".",
    "٬": ",",
    "٪": "%",
    "⁄": "/",
    "ک": "ك",
    "ی": "ي",
    "ھ": "ه",
    "ٱ": "ا",
    "ڢ": "ف",
    "ـ": "",
    "ﷺ": " ",
    "ﷻ": " ",
}
_LETTER_VARIANTS = str.maketrans({"ى": "ي", "ة": "ه", "ڭ": "ك", "گ": "ك", "ڤ": "ف", "پ": "ب", "œ": "oe", "æ": "ae"})


@dataclass(frozen=True, slots=True)
class CleanText:
    """A text without diacritics, tatweel, direction marks or presentation forms, and with ASCII digits."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def typed_span(self, start: int, end: int) -> tuple[int, int]:
        """Where `text[start:end]` stands in the text as typed."""
        return self.starts[start], self.ends[end - 1]


def clean(typed: str) -> CleanText:
    clusters = _CLUSTER.findall(typed)
    cleaned = list(map(_clean_cluster, clusters))
    text = "".join(cleaned)
    if text == typed and len(clusters) == len(typed):
        return CleanText(text, range(len(text)), range(1, len(text) + 1))
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for cluster, characters in zip(clusters, cleaned, strict=True):
        starts += [position] * len(characters)
        position += len(cluster)
        ends += [position] * len(characters)
    return CleanText(text, starts, ends)


@lru_cache(maxsize=8192)
def _clean_cluster(cluster: str) -> str:
    signs_replaced = "".join(_SIGNS.get(character, character) for character in cluster)
    composed = unicodedata.normalize("NFKC", signs_replaced)
    if cluster[0].isalpha() and len(composed) > 1:  # a vowel sign's presentation form decomposes to a space and a mark
        composed = composed.lstrip(" ")
    return "".join(map(_clean_character, composed))


def _clean_character(character: str) -> str:
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    if character.isspace():
        return character
    if unicodedata.category(character) in ("Mn", "Cf", "Cc", "Cs"):
        return ""
    return _SIGNS.get(character, character)


@lru_cache(maxsize=65536)
def fold(word: str) -> str:
    """One spelling for a clean word's letter case, accents, hamza seats and final letters."""
    decomposed = unicodedata.normalize("NFD", word.casefold())
    return "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_LETTER_VARIANTS)
