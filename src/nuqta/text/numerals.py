"""Reading one number, written in digits, Roman numerals or words."""

import re
from collections.abc import Sequence

from nuqta.text.arabic import ARABIC
from nuqta.text.english import ENGLISH
from nuqta.text.french import FRENCH
from nuqta.text.language import Language, Role
from nuqta.text.lookup import find_entry
from nuqta.text.quantities import Kind, Quantity
from nuqta.text.tokens import Token

_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?P<comma>[., ])\d{3}(?:(?P=comma)\d{3})*(?P<decimals>(?!(?P=comma))[.,]\d+)?")
_DECIMAL = re.compile(r"-?\d+(?:[.,]\d+)?")
_ROMAN = re.compile(r"(?P<tens>x{0,2})(?P<units>ix|iv|v?i{0,3})(?P<ending>e|eme|er|th)?")
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_ORDINAL_ENDINGS = {"st", "nd", "rd", "th", "e", "er", "re", "ere", "eme", "ieme"}
_FRACTION_BARS = {"/", "sur", "over", "علي"}
_MOST_DIGITS = 30


def read_number(tokens: Sequence[Token], at: int) -> Quantity | None:
    """The number that starts at token `at`, if one does."""
    if tokens[at].word.role is Role.NUMBER:
        return _read_digits(tokens, at)
    return _read_roman(tokens, at) or _read_words(tokens, at)


def digit_values(digits: str) -> tuple[float, ...]:
    """`1,500` and `1.500` are each both 1500 and 1.5. A list such as `1,2,3` has no value."""
    values = []
    if len(digits) <= _MOST_DIGITS:
        if grouped := _GROUPED.fullmatch(digits):
            values.append(float(digits.replace(grouped["comma"], "").replace(",", ".")))
        if _DECIMAL.fullmatch(digits):
            values.append(float(digits.replace(",", ".")))
    return tuple(values)


def _read_digits(tokens: Sequence[Token], at: int) -> Quantity | None:
    values = digit_values(tokens[at].text)
    if not values:
        return None
    number = Quantity(values, Kind.NUMBER, at, at)
    following = tokens[at + 1 : at + 3]
    if not following:
        return number
    after = following[0]
    operand = digit_values(following[-1].text)
    if not after.gap and after.word.folded in _ORDINAL_ENDINGS:
        return Quantity(values, Kind.ORDINAL, at, at + 1)
    is_fraction = after.word.folded in _FRACTION_BARS and len(following) == 2 and operand and operand[0]
    if is_fraction and max(values[0], operand[0]) <= 100:
        return Quantity((values[0] / operand[0],), Kind.NUMBER, at, at + 2)
    scale = after.word.language.cardinals.get(after.word.folded, 0)
    if scale in (10**3, 10**6, 10**9):
        return Quantity(tuple(value * scale for value in values), Kind.NUMBER, at, at + 1)
    return _with_added_fraction(tokens, number)


def _read_roman(tokens: Sequence[Token], at: int) -> Quantity | None:
    token = tokens[at]
    roman = _ROMAN.fullmatch(token.word.folded)
    if not roman or not (letters := roman["tens"] + roman["units"]):
        return None
    unit = find_entry(token.word.language.units, tokens, at + 1)
    of_century = bool(unit and unit[0] == "century")
    previous = tokens[at - 1] if at and token.gap == " " else None
    after_name = bool(previous and previous.role is Role.CONTENT and (previous.text.istitle() or letters == "v"))
    ends_phrase = at + 1 == len(tokens) or tokens[at + 1].follows_pause
    if roman["ending"]:  # "vie" and "ver" are French words
        plausible = of_century or (
            token.text[: len(letters)].isupper()
            and (len(letters) > 1 or token.text == "Ve")
            and not token.text.isupper()
        )
    elif len(letters) == 1:  # "I" is a pronoun and "x" an unknown
        plausible = of_century or (after_name and letters != "x" and (letters == "v" or ends_phrase))
    else:
        plausible = letters != "xx" or of_century
    value = 10 * len(roman["tens"]) + _ROMAN_UNITS.index(roman["units"])
    return Quantity((value,), Kind.ORDINAL, at, at) if plausible else None


def _read_whole(tokens: Sequence[Token], at: int) -> Quantity | None:
    language = tokens[at].word.language
    parts: list[int] = []
    kind, end = Kind.NUMBER, at
    while end < len(tokens):
        position = end + bool(parts and tokens[end].role is Role.AND)
        if position == len(tokens) or (parts and tokens[position].follows_pause):
            break
        cardinal = find_entry(language.cardinals, tokens, position)
        entry = cardinal or find_entry(language.ordinals, tokens, position)
        if not entry or tokens[position].role is Role.NOT:
            break
        joined = position > end or (bool(parts) and tokens[position].has_attached_and)
        if parts and not _continues(parts, entry[0], language, joined=joined, ordinal=not cardinal):
            break
        parts.append(entry[0])
        end = entry[1]
        if not cardinal:
            kind = Kind.ORDINAL
            if language is not ARABIC:  # Arabic puts the ordinal first: السادس عشر
                break
    return Quantity((_total(parts, language),), kind, at, end - 1) if parts else None


def _read_words(tokens: Sequence[Token], at: int) -> Quantity | None:
    whole = _read_whole(tokens, at)
    if not whole:
        return _read_fraction(tokens, at, at, 1)
    if whole.kind is Kind.ORDINAL:
        return whole
    fraction = _read_fraction(tokens, at, whole.last + 1, int(whole.value)) if whole.value < 10 else None
    return fraction or _with_decimals(tokens, whole) or _with_added_fraction(tokens, whole)


def _with_decimals(tokens: Sequence[Token], whole: Quantity) -> Quantity | None:
    """Three point one four, or trois virgule quatorze."""
    at = whole.last + 2
    if at >= len(tokens) or tokens[at - 1].word.folded not in tokens[at - 1].word.language.decimal_point:
        return None
    digits = ""
    while at < len(tokens) and len(digits) < _MOST_DIGITS and (part := _read_whole(tokens, at)):
        digits, at = f"{digits}{part.value:.0f}", part.last + 1
    return Quantity((float(f"{whole.value:.0f}.{digits}"),), Kind.NUMBER, whole.first, at - 1) if digits else None


def _with_added_fraction(tokens: Sequence[Token], whole: Quantity) -> Quantity:
    """Three and a half."""
    at = whole.last + 1
    if (
        whole.kind is not Kind.NUMBER
        or at == len(tokens)
        or not (tokens[at].role is Role.AND or tokens[at].has_attached_and)
    ):
        return whole
    at += tokens[at].role is Role.AND
    at += at < len(tokens) and tokens[at].word.folded == "a"
    part = find_entry(tokens[whole.first].word.language.fractions, tokens, at)
    return Quantity((whole.value + 1 / part[0],), whole.kind, whole.first, part[1] - 1) if part else whole


def _read_fraction(tokens: Sequence[Token], first: int, at: int, numerator: int) -> Quantity | None:
    language = tokens[first].word.language
    entry = find_entry(language.fractions, tokens, at)
    if not entry and at > first and numerator == 1 and language is not ARABIC:
        ordinal = find_entry(language.ordinals, tokens, at)  # "one third", but not "un premier"
        entry = ordinal if ordinal and ordinal[0] > 2 else None
    if not entry or (at > first and tokens[at].has_attached_and):
        return None
    return Quantity((numerator / entry[0],), Kind.NUMBER, first, entry[1] - 1)


def _is_scale(part: int) -> bool:
    return part in (100, 10**3, 10**6, 10**9)


def _continues(parts: list[int], part: int, language: Language, *, joined: bool, ordinal: bool) -> bool:
    """Whether a number word extends the number so far, or starts another: "twenty one", but "one and two"."""
    last = parts[-1]
    if _is_scale(part) and not joined:
        return part != last and (part > 100 or last < 100)
    if last >= 100:
        return part < last
    if language is ARABIC:
        return last < 10 and not ordinal and (20 <= part < 100 if joined else part == 10)
    if language is FRENCH:
        room = 20 if last in (60, 80) else 10
        return last % 10 == 0 and last >= 10 and 0 < part < room and (not joined or part in (1, 11))
    starts_year = len(parts) == 1 and 10 < last <= 20 and 10 <= part < 100
    return not joined and (starts_year or (last % 10 == 0 and last >= 20 and 0 < part < 10))


def _total(parts: list[int], language: Language) -> int:
    if language is ENGLISH and len(parts) > 1 and 10 < parts[0] <= 20 and 10 <= parts[1] < 100:
        return 100 * parts[0] + sum(parts[1:])  # nineteen fifty-six
    total = group = 0
    for index, part in enumerate(parts):
        if part == 100 and 0 < group < 100:
            group *= 100
        elif part > 100 and _is_scale(part) and (group or not index):
            total, group = total + (group or 1) * part, 0
        elif part >= 1000:
            total += part
        else:
            group += part
    return total + group
