"""Cleaning a raw corpus of vowelled Arabic."""

import bz2
import html
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from nuqta.errors import InputError
from nuqta.tashkeel.conventions import to_schoolbook
from nuqta.tashkeel.letters import LETTERS, MARK

_LEAST_MARKED = 0.5  # marks for each letter; fully vowelled text has about 0.8
_NOISE = re.compile(
    r"<[^<>\u0621-\u064a]{0,300}>"  # a tag
    r"|(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w.-]+"
    r"|[(\[{][\d\s/:.,،-]{0,30}[)\]}]"  # a page or a footnote
    r"|^\s*\d+\s*[-–.)]"
    r"|[A-Za-zÀ-ÿ][A-Za-zÀ-ÿ\d]*",
    re.ASCII,
)
_INVISIBLE = re.compile("[ـ\u200b-\u200f\u202a-\u202e\ufeff]")
_DETACHED_MARK = re.compile(f"(?<=[{LETTERS}\u0651]) +(?={MARK.pattern})")
_STRAY_MARK = re.compile(f"(?<![{LETTERS}\u064b-\u0652]){MARK.pattern}+")
_SPACE_BEFORE_PAUSE = re.compile(" (?=[.،؛؟!:])")
_SENTENCE_END = re.compile(r"(?<=[.؟!؛]) (?![.؟!»\"])")
_LETTER = re.compile(f"[{LETTERS}]")


def read_lines(path: Path) -> Iterator[str]:
    """UTF-8, plain or as .bz2."""
    try:
        with (bz2.open if path.suffix == ".bz2" else open)(path, "rt", encoding="utf-8-sig") as file:
            yield from file
    except (OSError, EOFError, UnicodeError) as error:
        raise InputError(
            f"Could not read {path} as UTF-8 text: {getattr(error, 'strerror', None) or error}."
        ) from error


def clean_corpus(lines: Iterable[str]) -> Iterator[str]:
    """Sentences in the schoolbook's spelling. Those with few marks are left out."""
    for line in lines:
        text = _NOISE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFKC", html.unescape(line))))
        text = _STRAY_MARK.sub("", _DETACHED_MARK.sub("", text))
        for sentence in _SENTENCE_END.split(_SPACE_BEFORE_PAUSE.sub("", " ".join(text.split()))):
            if len(MARK.findall(sentence)) > _LEAST_MARKED * len(_LETTER.findall(sentence)):
                yield to_schoolbook(sentence)
