"""Arabic letters, the fifteen classes of marks that one can carry, and a word read into both."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

FATHA, DAMMA, KASRA, FATHATAN, DAMMATAN, KASRATAN, SUKUN, SHADDA = "\u064e\u064f\u0650\u064b\u064c\u064d\u0652\u0651"
VOWELS = [FATHA, DAMMA, KASRA, FATHATAN, DAMMATAN, KASRATAN]
# A vowel before its shadda is Unicode's normal order.
CLASSES = ["", *VOWELS, SUKUN, SHADDA, *(vowel + SHADDA for vowel in VOWELS)]
UNKNOWN = len(CLASSES)
LETTERS = "ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىي"
LONGEST_WORD = 16  # letters, so that a word's classes fit 64 bits. A longer run is read in parts
MARK = re.compile("[\u064b-\u0652]")

_READ_AS = str.maketrans("ٱکیھڢڤگڭپچژ", "اكيهففككبجز")
_BASE = f"[{LETTERS}ٱکیھڢڤگڭپچژ\ufe80-\ufefc]"  # the last are presentation forms, as copied from a PDF
_ATTACHED = "[\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4ـ\u200c\u200d]"
_CLUSTER = re.compile(f"{_BASE}{_ATTACHED}{{0,50}}")
WORD = f"(?:{_CLUSTER.pattern}){{1,{LONGEST_WORD}}}"
_CLASS_OF = {frozenset(marks): number for number, marks in enumerate(CLASSES)}


class Spelling(NamedTuple):
    letters: str
    marks: tuple[str, ...]  # of each letter, as they were typed
    slots: tuple[int | None, ...]  # where in the typed word each letter's marks go; None for a ligature's second


@lru_cache(maxsize=2**16)
def spell(word: str) -> Spelling:
    letters, marks, slots = "", list[str](), list[int | None]()
    for cluster in _CLUSTER.finditer(word):
        composed = unicodedata.normalize("NFKC", cluster[0]).translate(_READ_AS)  # joins a hamza to its seat
        own = "".join(letter for letter in composed if letter in LETTERS)
        letters += own
        marks += ["".join(MARK.findall(cluster[0])), ""][: len(own)]
        slots += [cluster.start() + len(cluster[0].rstrip("ـ\u200c\u200d")), None][: len(own)]
    return Spelling(letters[:LONGEST_WORD], tuple(marks[:LONGEST_WORD]), tuple(slots[:LONGEST_WORD]))


def bare(text: str) -> str:
    return MARK.sub("", text)


def class_of(marks: str) -> int:
    """UNKNOWN for marks that cannot go together."""
    return _CLASS_OF.get(frozenset(marks), UNKNOWN)


def packed(classes: Iterable[int]) -> int:
    """A word's classes as one number, its form: four bits for each letter, the first letter lowest."""
    return sum(number << 4 * place for place, number in enumerate(classes))


def written(word: str, form: int) -> str:
    """The word with a form's marks added. A letter that has a mark keeps it, and only a lone shadda gains a vowel."""
    spelling, pieces, start = spell(word), [], 0
    for place, (marks, slot) in enumerate(zip(spelling.marks, spelling.slots, strict=True)):
        added = CLASSES[(form >> 4 * place & 15) % UNKNOWN]
        if spelling.letters[place + 1 : place + 2] in ("ا", "ى") and spelling.marks[place + 1]:
            added = SHADDA * (SHADDA in added)  # its vowel was typed on the alif
        if slot is not None and marks in ("", SHADDA):
            pieces += [word[start:slot], added.replace(SHADDA, "").replace(SUKUN, "") if marks else added]
            start = slot
    return "".join(pieces) + word[start:]
