"""The ideas that a teacher writes for a question: `pumps blood || moves the blood (1.5)`, one to a line."""

import re
from dataclasses import dataclass

from nuqta.answers.places import Span
from nuqta.errors import InputError
from nuqta.text.normalize import clean

MOST_IDEAS = 30
MOST_WORDINGS = 100
_SPACE = r"[\s\u200e\u200f\u061c]{0,9}"  # Arabic text is often typed with direction marks around its brackets
_NUMBER = r"(?:\d{1,6}(?:[.,،٫/]\d{1,6})?|[.,٫]\d{1,6}|[¼½¾])"
_UNIT = r"(?:pts?|points?|marks?|ن|نقط[ةه]?|نقاط)\b\.?"
_BRACKETED = rf"[(\[]{_SPACE}({_NUMBER}){_SPACE}(?:{_UNIT})?{_SPACE}[)\]]"
_POINTS = re.compile(rf"(?:{_BRACKETED}|[:=]{_SPACE}({_NUMBER}){_SPACE}{_UNIT}){_SPACE}[.,،]?{_SPACE}$", re.IGNORECASE)
_LINE = re.compile(rf"(?:(?!{_BRACKETED}{_SPACE}[,،])[^\n\r;؛])*(?:{_BRACKETED}{_SPACE}[,،])?", re.IGNORECASE)
_BULLET = re.compile(rf"\s*(?:[-•*]\s|•|\d\d?[.)]\s|{_BRACKETED})?\s*", re.IGNORECASE)
_ROUNDING = 0.011  # three ideas of 0.33 make up one point


@dataclass(frozen=True, slots=True)
class WrittenIdea:
    wordings: list[Span]  # in the teacher's text
    share: float  # of the question's maximum


def parse_ideas(text: str, max_score: float) -> list[WrittenIdea]:
    """Ideas with no points share what the others leave. Points may add up to more than the maximum: "any two"."""
    lines = [_parse_line(text, *line.span()) for line in _LINE.finditer(text) if line[0].strip()]
    if len(lines) > MOST_IDEAS or sum(len(wordings) for wordings, _ in lines) > MOST_WORDINGS:
        raise InputError(f"a question may have {MOST_IDEAS} ideas and {MOST_WORDINGS} wordings. Join or remove some.")
    for wordings, points in lines:
        if points is not None and not 0 < points <= max_score:
            raise InputError(
                f'the idea "{text[slice(*wordings[0])][:40]}" has {points:g} points, but they must be above 0 and '
                f"at most the maximum of {max_score:g}. If that number is part of the idea, write the points after it."
            )
    total = sum(points or 0 for _, points in lines)
    unpriced = sum(points is None for _, points in lines)
    if unpriced and total >= max_score:
        raise InputError("some ideas have no points, and the others leave none. Write each idea's points, like (0.5).")
    if lines and not unpriced and total < max_score * (1 - _ROUNDING):
        raise InputError(
            f"the ideas add up to {total:g} points, not the maximum of {max_score:g}. Correct them or add one."
        )
    whole = max_score if unpriced else min(total, max_score)
    return [WrittenIdea(wordings, (points or (max_score - total) / unpriced) / whole) for wordings, points in lines]


def _parse_line(text: str, start: int, end: int) -> tuple[list[Span], float | None]:
    line = text[start:end]
    priced, bullet = _POINTS.search(line.rstrip()), _BULLET.match(line)
    at, wordings = start + (bullet.end() if bullet else 0), []
    for part in text[at : start + priced.start() if priced else end].split("||"):
        if any(character.isalnum() or character in "+<>=%" for character in part):
            wordings.append((at + len(part) - len(part.lstrip()), at + len(part.rstrip())))
        at += len(part) + 2
    if not wordings:
        raise InputError(f'the idea "{line.strip()[:40]}" has no words. Write it like: pumps the blood (1).')
    points = clean(priced[1] or priced[2]).text if priced else None
    if "/" in (points or "") or (bullet and bullet[1] and not priced):
        raise InputError(f'the points of "{line.strip()[:40]}" are unclear. Write them last, like (0.5).')
    return wordings, float(re.sub("[,،]", ".", points)) if points else None


def only_wordings(text: str, chosen: list[Span]) -> str:
    """The teacher's text with all else blanked out, so that offsets still hold. Each wording is a sentence."""
    pieces, at = [], 0
    for start, end in chosen:
        pieces += ["\n".ljust(start - at) if at else " " * start, text[start:end]]
        at = end
    return "".join(pieces)
