"""Marking a pupil's diacritics letter by letter against the teacher's key, with case endings counted apart."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from nuqta.exam import Contradiction, Finding, Idea, IdeaState, Mark, Question, Reason, ReviewReason
from nuqta.tashkeel.conventions import ending_place, schoolbook_marks, to_schoolbook
from nuqta.tashkeel.letters import FATHA, MARK, WORD, spell
from nuqta.text.normalize import fold

_WORD = re.compile(WORD)
_MOST_QUOTED = 4
_PARTS = ("حركات بنية الكلمات", "حركات أواخر الكلمات")


class _Word(NamedTuple):
    place: Finding
    letters: str
    marks: list[str]


@dataclass
class _Tally:
    right: int = 0
    asked: int = 0


def has_marks(text: str) -> bool:
    return any(any(word.marks) for word in _words(text))


def _words(text: str) -> list[_Word]:
    """In the schoolbook's spelling, so that conventions which differ harmlessly come to the same."""
    return [
        _Word(Finding(typed[0], *typed.span()), spell(respelled).letters, schoolbook_marks(respelled))
        for typed, respelled in zip(_WORD.finditer(text), _respelled_words(text), strict=True)
    ]


_key_words = lru_cache(maxsize=256)(_words)  # a whole class is marked against one key


def _respelled_words(text: str) -> Iterator[str]:
    words = list(_WORD.finditer(text))
    for at, word in enumerate(words):  # a word's last mark depends on the next word
        end = words[min(at + 1, len(words) - 1)].end()
        yield _WORD.findall(to_schoolbook(text[word.start() : end]))[0]


def _compared(key: _Word, own: _Word | None) -> Iterator[tuple[bool, bool]]:
    """For each letter that counts: whether it is the ending, and whether it is right.

    A letter that the key leaves bare is not asked, nor is a mark that the spelling implies. A long vowel takes none.
    """
    ending = ending_place(key.letters, key.marks)
    for at, wanted in enumerate(key.marks):
        given = own.marks[at] if own else ""
        is_long = at > 0 and key.letters[at] + key.marks[at - 1][:1] in ("وُ", "يِ")
        is_implied = wanted == FATHA and key.letters[at + 1 : at + 2] in ("ا", "ى", "ة")
        is_implied |= key.letters[at] + wanted == "إِ"
        if (wanted and not (is_implied and given in ("", wanted))) or (given and is_long and not wanted):
            yield at == ending, given == wanted


def mark_vowelling(question: Question, ending_share: float, answer_id: str, text: str) -> Mark:
    """The question's reference is the key. Words that the pupil changed or left out are wrong, and ask for review."""
    key, written = _key_words(question.reference), _words(text)
    matcher = SequenceMatcher(a=[fold(w.letters) for w in key], b=[fold(w.letters) for w in written], autojunk=False)
    found = {a + at: written[b + at] for a, b, size in matcher.get_matching_blocks() for at in range(size)}
    tallies, wrong = (_Tally(), _Tally()), list[tuple[_Word, _Word | None]]()
    for place, word in enumerate(key):
        own = found[place] if place in found and len(found[place].letters) == len(word.letters) else None
        letters = list(_compared(word, own))
        for is_ending, is_right in letters:
            tallies[is_ending].asked += 1
            tallies[is_ending].right += is_right
        if not all(is_right for _, is_right in letters):
            wrong.append((word, own))
    share = ending_share if all(tally.asked for tally in tallies) else float(bool(tallies[1].asked))
    points = question.max_score * (1 - share), question.max_score * share
    exact = sum(worth * tally.right / max(1, tally.asked) for worth, tally in zip(points, tallies, strict=True))
    has_lost = any(worth and tally.right < tally.asked for worth, tally in zip(points, tallies, strict=True))
    is_tried = bool(MARK.search(text))
    score = 0 if not is_tried else round(_below_full(exact, question), 9) if has_lost else question.max_score
    is_changed = is_tried and len(found) < max(len(key), len(written))
    wrong = wrong if has_lost else []
    counts = " ".join(
        f"أصبت {t.right} من {t.asked} في {part}." for part, t in zip(_PARTS, tallies, strict=True) if t.asked
    )
    quoted = "، ".join(f"«{word.place.text}»" for word, _ in wrong[:_MOST_QUOTED])
    return Mark(
        *(answer_id, question.question_id, score, round(exact, 4), 0.5 if is_changed else 1, is_changed, "model"),
        reason=Reason.BLANK if not is_tried else Reason.WRONG_FACT if has_lost else Reason.MATCHES_REFERENCE,
        review_reason=ReviewReason.NEEDS_JUDGEMENT if is_changed else None,
        ideas=tuple(
            Idea(part, 0, 0, round(worth, 4), _state(tally))
            for part, worth, tally in zip(_PARTS, points, tallies, strict=True)
            if worth
        ),
        contradictions=tuple(
            Contradiction(own.place.text, own.place.start, own.place.end, word.place) for word, own in wrong if own
        ),
        comment=f"{counts} الصواب: {quoted}." if wrong else "أحسنت، شكلك صحيح.",
        hint=f"{counts} راجع الكلمات المظللة." if wrong else "أحسنت، شكلك صحيح.",
    )


def _below_full(exact: float, question: Question) -> float:
    """The nearest step, but a mistake always costs one."""
    steps = math.floor(exact / question.step + 0.5)
    return min(steps, math.ceil(question.max_score / question.step - 1e-9) - 1) * question.step


def _state(tally: _Tally) -> IdeaState:
    return IdeaState.FOUND if tally.right == tally.asked else IdeaState.PARTLY if tally.right else IdeaState.MISSED
