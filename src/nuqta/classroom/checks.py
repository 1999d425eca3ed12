"""Checking what users type, against the limits of size."""

import re
from collections.abc import Sized

from nuqta.classroom.refusals import Cause, RefusalError

LONGEST_NAME = 200
LONGEST_NOTE = 2000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")  # half of an emoji is what a phone's delete key can leave


def text(typed: str, field: str, limit: int) -> str:
    if len(typed) > limit:
        raise RefusalError(Cause.LONG_TEXT, field=field, limit=limit)
    return _UNSTORABLE.sub("\ufffd", typed)


def filled(typed: str, field: str, limit: int) -> str:
    if not (stripped := text(typed, field, limit).strip()):
        raise RefusalError(Cause.EMPTY_TEXT, field=field)
    return stripped


def name(typed: str, field: str = "name") -> str:
    return " ".join(filled(typed, field, LONGEST_NAME).split())


def number(value: float, field: str, least: float, limit: float) -> float:
    if not least <= value <= limit:
        raise RefusalError(Cause.BAD_NUMBER, field=field, least=least, limit=limit)
    return value


def count(items: Sized | int, field: str, limit: int) -> None:
    if (items if isinstance(items, int) else len(items)) > limit:
        raise RefusalError(Cause.TOO_MANY, field=field, limit=limit)
