"""The spelling of marks that schoolbooks use, and which bare letters of a word really have no mark."""

import re
from collections.abc import Sequence
from functools import lru_cache

from nuqta.tashkeel.letters import (
    CLASSES,
    DAMMA,
    FATHA,
    FATHATAN,
    KASRA,
    LETTERS,
    MARK,
    SHADDA,
    SUKUN,
    UNKNOWN,
    WORD,
    class_of,
    packed,
    spell,
)

_SUN_LETTERS = "تثدذرزسشصضطظلن"
_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)(?=..)")
_GOD = re.compile("(?:[وفبت]{0,2}ا|[وف]?)لله|اللهم")
_LONG_VOWELS = {"و": DAMMA, "ي": KASRA}
_WORD = re.compile(WORD)
_BEFORE_WASL = re.compile(f"(?<![{LETTERS}\u064b-\u0652])({WORD}){SUKUN}(ا?)(?= +ا)")
_LINKED_BY_DAMMA = (f"ه{DAMMA}م", f"ه{KASRA}م", f"ك{DAMMA}م", f"ت{DAMMA}م", f"م{DAMMA}ذ", f"{FATHA}و")


def to_schoolbook(text: str) -> str:
    """Respell marks that are there, and add those that the spelling implies. Tatweel and rarer signs go."""
    return _BEFORE_WASL.sub(_linked, _WORD.sub(lambda word: _respelled(word[0]), text))


def _linked(match: re.Match[str]) -> str:
    """A sukun before hamzat al-wasl becomes a vowel: مِنَ الْبَيْتِ, قَالَتِ امْرَأَةٌ, هُمُ الْقَوْمُ."""
    word, alif, following = match[1], match[2], match.string[match.end() : match.end() + 4].lstrip()
    is_min = word.endswith((f"م{KASRA}ن", f"م{KASRA}{SHADDA}ن")) and spell(word).letters in ("من", "ومن", "فمن", "لمن")
    is_plural = word.endswith(_LINKED_BY_DAMMA) and (bool(alif) or not word.endswith("و"))
    return word + (FATHA if is_min and following.startswith("ال") else DAMMA if is_plural else KASRA) + alif


@lru_cache(maxsize=2**18)
def _respelled(word: str) -> str:
    letters, marks = spell(word).letters, schoolbook_marks(word)
    return "".join(map(str.__add__, letters, marks))


def schoolbook_marks(word: str) -> list[str]:
    """For each letter. A word with no mark gains none, and marks that cannot go together are dropped."""
    letters, typed, _ = spell(word)
    marks = [CLASSES[class_of(own) % UNKNOWN] for own in typed]
    if not any(marks):
        return marks
    marks[0] = CLASSES[class_of(marks[0].replace(SHADDA, ""))]  # the Quran's sign that two words merge
    _clear_alifs(letters, marks)
    _settle_article(letters, marks)
    for at, letter in enumerate(letters):
        following, before = letters[at + 1 : at + 2], marks[at - 1][:1] if at else ""
        if letter == "إ" and not marks[at]:
            marks[at] = KASRA
        elif marks[at] == SUKUN and before == _LONG_VOWELS.get(letter):
            marks[at] = ""
        elif marks[at] in ("", SHADDA) and letter not in "اآى" and following in ("ا", "ة"):
            # Not the silent alif of كتبوا or مائة, nor hamzat al-wasl after a preposition.
            is_silent = letter == "و" and at == len(letters) - 2
            if (
                not is_silent
                and letters[at : at + 3] != "مائ"
                and not (at < 2 and letter in "بل" and letters[at + 3 :])
            ):
                marks[at] = FATHA + marks[at]
    return marks


def typed_form(word: str) -> int:
    """The marks that a word has, each on the letter where schoolbooks put it."""
    if not MARK.search(word):
        return 0
    letters, typed, _ = spell(word)
    _clear_alifs(letters, marks := [CLASSES[class_of(own) % UNKNOWN] for own in typed])
    return packed(map(class_of, marks))


def ending_place(letters: str, marks: Sequence[str]) -> int:
    """The last letter, or the one with tanwin before a final alif."""
    return len(letters) - 1 - (len(letters) > 1 and letters[-1] in "اى" and FATHATAN in marks[-2])


def without_ending(word: str, form: int) -> int:
    """A shadda stays."""
    letters = spell(word).letters
    marks = [CLASSES[form >> 4 * place & 15] for place in range(len(letters))]
    at = ending_place(letters, marks)
    marks[at] = SHADDA * (SHADDA in marks[at])
    return packed(map(class_of, marks))


def _clear_alifs(letters: str, marks: list[str]) -> None:
    """An alif carries nothing: لاَ is لَا, and كتاباً is كتابًا."""
    for at, letter in enumerate(letters):
        is_final_ya = letter == "ى" and marks[at] not in (FATHA, FATHATAN)  # ي, as Egypt writes it
        if letter in "اآى" and marks[at] and not is_final_ya:
            if at and (marks[at] == FATHATAN or marks[at - 1] in ("", SHADDA)) and letters[at - 1] not in "اآ":
                moved = marks[at] + SHADDA * (SHADDA in marks[at - 1])
                marks[at - 1] = CLASSES[class_of(moved) % UNKNOWN]
            marks[at] = ""


def _settle_article(letters: str, marks: list[str]) -> None:
    if _GOD.fullmatch(letters):
        marks[letters.rindex("ل")] = FATHA + SHADDA
    if not (article := _ARTICLE.match(letters)) or marks[lam := article.end() - 1] not in ("", SUKUN):
        return
    following = letters[lam + 1]
    if following == "ا":
        marks[lam] = KASRA
    elif following not in _SUN_LETTERS:
        marks[lam] = SUKUN
    elif SHADDA in marks[lam + 1]:
        marks[lam] = ""


def settled_classes(word: str) -> list[int]:
    """Of a word in the schoolbook's spelling. A bare letter is UNKNOWN, unless that spelling leaves it bare."""
    letters, marks, _ = spell(word)
    article = _ARTICLE.match(letters)

    def settled(at: int, letter: str) -> int:
        before = marks[at - 1] if at else ""
        if marks[at]:
            is_misplaced = at and not before and marks[at] == _LONG_VOWELS.get(letter) and letters[at - 1] not in "اآوي"
            return UNKNOWN if marks[at] == SHADDA or is_misplaced else class_of(marks[at])
        is_long = letter in "اآى" or before[:1] == _LONG_VOWELS.get(letter)
        is_merged = article and at == article.end() - 1 and SHADDA in marks[at + 1]
        is_silent = letter == "و" and (letters.endswith("عمرو") or letters[at - 1 : at + 3] in ("أولئ", "أولي", "أولو"))
        return 0 if is_long or is_merged or is_silent else UNKNOWN

    return [settled(at, letter) if any(marks) else UNKNOWN for at, letter in enumerate(letters)]
