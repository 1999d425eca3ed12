"""A spreadsheet's cell as the text that it shows, but never with a digit lost."""

import datetime
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

_EXCEL_DATE = "mm-dd-yy"  # the stored name of "this computer's short date"
_FIRST_GUESSED_YEAR = 2000
_NOT_SHOWN = re.compile(r'\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|["\\]')  # a currency's sign is kept
_NUMBER_SHAPE = re.compile(r"([^#0?]*)[#,]*(0+)(?:\.(0*)#*)?([^#0?]*)")
_FRACTION_SHAPE = re.compile(r"([#0]+ )?[?#0]+/(?:([?#]+)|(\d+))")


@dataclass(frozen=True, slots=True)
class Lost:
    """What a spreadsheet put in place of the text that was typed."""

    kind: str
    value: str

    def __str__(self) -> str:
        return self.value


Cell = str | Lost
Sheet = list[list[Cell]]


def displayed(value: object, number_format: str | None) -> Cell:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return moment(value, _shown_moment(value, _first_section(number_format)))
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    return _shown_number(value, _first_section(number_format))


def moment(value: object, shown: str) -> Cell:
    """3/4 shown as it was typed is an answer, and so is 18/11/1955. With a recent year, that may be the sheet's own."""
    is_old = isinstance(value, datetime.date) and value.year < _FIRST_GUESSED_YEAR
    is_as_typed = re.fullmatch(r"\d\d?[-/.:]\d\d?", shown) or (is_old and str(getattr(value, "year", "")) in shown)
    return shown if is_as_typed else Lost("a date or time", str(value))


@lru_cache(maxsize=256)
def _first_section(number_format: str | None) -> str:
    return _NOT_SHOWN.sub(r"\1", (number_format or "").split(";")[0])


def _shown_moment(value: datetime.date | datetime.time | datetime.timedelta, shape: str) -> str:
    """Empty unless the format is all digits."""
    shape = "dd/mm/yyyy" if shape == _EXCEL_DATE else shape.lower()
    if isinstance(value, datetime.timedelta) or not re.fullmatch(r"(?:(?:dd?|mm?|hh?|yyyy)(?:[-/.:]|$))+", shape):
        return ""
    units = {"d": "day", "m": "minute" if "h" in shape else "month", "h": "hour", "y": "year"}
    return re.sub(r"[dmhy]+", lambda part: str(getattr(value, units[part[0][0]], "")).zfill(len(part[0])), shape)


def _shown_number(value: float, shape: str) -> str:
    """Question 11.10 is not 11.1, and 3/4 is not 0.75. Thousands are not set apart, since 1,956 reads as a decimal."""
    sign = "-" * (value < 0)
    if fraction := _FRACTION_SHAPE.fullmatch(shape.strip()):
        under = int(fraction[3] or Fraction(value).limit_denominator(10 ** len(fraction[2]) - 1).denominator) or 1
        over = round(abs(value) * under)
        whole, rest = divmod(over, under) if fraction[1] else (0, over)
        if rest and abs(over - abs(value) * under) < 1e-9:
            return f"{sign}{whole or ''} {rest}/{under}".replace("- ", "-").strip()
    if not (number := _NUMBER_SHAPE.fullmatch(shape)) or "e" in f"{value:.15g}":
        return f"{value:.15g}"
    before, digits, places, after = number.groups("")
    units, _, decimals = f"{abs(value) * (100 if '%' in before + after else 1):.15g}".partition(".")
    decimals = decimals.ljust(len(places), "0")
    return f"{sign}{before}{units.zfill(len(digits))}{'.' * bool(decimals)}{decimals}{after}".strip()
