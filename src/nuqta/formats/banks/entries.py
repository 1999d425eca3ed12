"""What GIFT and Moodle XML have in common: Moodle's types of question, and the questions that they become."""

import base64
import binascii
import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal, DecimalException
from urllib.parse import unquote

from nuqta.answers.exact import TRUE_AND_FALSE, alternatives, ranges_in, right_choices
from nuqta.errors import InputError
from nuqta.exam import Question
from nuqta.formats.banks.markup import Prompt
from nuqta.formats.files import Fault, FileError, Note, NoteKind
from nuqta.formats.question_rows import question_in
from nuqta.formats.tables import Row
from nuqta.formats.values import number_in
from nuqta.text.passage import language_of

MOST_ENTRIES = 20_000
_FULL = 99.9  # percent
_LARGEST_EXPONENT = 30
_OWN_FIELDS = ("max_score", "step", "ideas", "ending_share")


@dataclass(frozen=True, slots=True)
class Entry:
    question: Question
    passage: str = ""
    picture: bytes = b""
    picture_description: str = ""
    ending_share: float | None = None  # only a vowelling question has one


@dataclass(frozen=True, slots=True)
class Option:
    text: str  # for a number with a tolerance, "low..high"
    percent: float


@dataclass(frozen=True, slots=True)
class MoodleQuestion:
    kind: str  # Moodle's name for it
    prompt: Prompt
    options: Sequence[Option] = ()
    max_score: str = "1"
    own: str = ""  # JSON of what Moodle has no place for
    files: Mapping[str, str] = field(default_factory=dict)  # base64, by name


@dataclass
class Bank:
    entries: list[Entry] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    _count: int = 0

    def add(self, name: str, source: MoodleQuestion) -> None:
        """A question's id is its place in the file, among those left out too."""
        self._count += 1
        if self._count > MOST_ENTRIES:
            raise FileError(Fault.TOO_LARGE, f"{name}: a bank may have {MOST_ENTRIES:,} questions. Split it.")
        subject = f"{self._count}. {' '.join(source.prompt.text.split())[:60]}"
        right = [option.text for option in source.options if option.percent >= _FULL]
        kind = "multiple response" if source.kind == "multichoice" and not right else source.kind
        if kind not in ("shortanswer", "numerical", "essay", "multichoice", "truefalse"):
            self.notes.append(Note(kind=NoteKind.UNSUPPORTED, subject=subject, detail=kind[:40]))
            return
        try:
            question = _question(Row(f"{name}, question", self._count, {}), source, right)
        except InputError as error:
            self.notes.append(Note(kind=NoteKind.UNUSABLE, subject=subject, detail=str(error)))
            return
        address, description = (*source.prompt.pictures, ("", ""))[0]
        picture = _picture(address, source.files)
        share = number_in(_own_fields(source).get("ending_share", ""))
        self.entries.append(Entry(question, source.prompt.passage, picture, description if picture else "", share))
        if source.prompt.has_other_media or len(source.prompt.pictures) > bool(picture):
            self.notes.append(Note(kind=NoteKind.MEDIA_LOST, subject=subject))
        if partial := [option.text for option in source.options if 0 < option.percent < _FULL]:
            self.notes.append(Note(kind=NoteKind.PARTIAL_CREDIT, subject=subject, detail=", ".join(partial)[:200]))


def _question(row: Row, source: MoodleQuestion, right: list[str]) -> Question:
    if not source.prompt.text:
        raise row.error("it has no text.")
    choices = [option.text for option in source.options] if source.kind == "multichoice" else []
    if source.kind == "truefalse":
        choices = list(TRUE_AND_FALSE[language_of(source.prompt.text)])
        right = [choices[text.lower() != "true"] for text in right]
    elif source.kind == "shortanswer":  # a star stands for any text, which Nuqta allows anyway
        right = [re.sub(r"(?<!\\)\*", " ", text).replace("\\*", "*").strip() for text in right]
    elif source.kind == "numerical" and any(".." in text for text in right):
        right = [text if ".." in text else f"{text}..{text}" for text in right]
    cells = {"question_id": str(row.number), "question": source.prompt.text, "max_score": source.max_score}
    cells["reference"] = " || ".join(filter(None, right))
    return question_in(replace(row, cells=cells | _own_fields(source)), choices)


def _own_fields(source: MoodleQuestion) -> dict[str, str]:
    with suppress(ValueError, RecursionError, AttributeError):
        return {key: str(value) for key, value in json.loads(source.own).items() if key in _OWN_FIELDS}
    return {}


def _picture(address: str, files: Mapping[str, str]) -> bytes:
    """Only one that the file itself holds."""
    data = address.partition(";base64,")[2] if address.startswith("data:") else None
    with suppress(binascii.Error, ValueError):
        return base64.b64decode(data or files.get(unquote(address).removeprefix("@@PLUGINFILE@@/").split("?")[0], ""))
    return b""


def number_range(value: str, tolerance: str) -> str:
    """Empty for what is not a number, such as the star that stands for any other answer."""
    with suppress(DecimalException):
        middle, reach = (Decimal(text.strip().replace(",", ".") or 0) for text in (value or "*", tolerance))
        if all(part.is_finite() and abs(part.adjusted()) < _LARGEST_EXPONENT for part in (middle, reach)):
            ends = [middle - abs(reach), middle + abs(reach)] if reach else [middle]
            return "..".join(f"{end.normalize():f}" for end in ends)
    return ""


def to_moodle(entry: Entry, picture_address: str) -> MoodleQuestion:
    question = entry.question
    pictures = [(picture_address, entry.picture_description)] if entry.picture else []
    right, references = right_choices(question), alternatives(question.reference)
    if question.choices:
        kind, options = "multichoice", [Option(text, 100 * (at in right)) for at, text in enumerate(question.choices)]
    elif ranges := ranges_in(question.reference):
        kind, options = (
            "numerical",
            [Option("..".join(number_range(repr(end), "") for end in ends), 100) for ends in ranges],
        )
    else:
        kind, options = (
            "shortanswer" if references else "essay",
            [Option(text.replace("*", "\\*"), 100) for text in references],
        )
    own = json.dumps(
        dict(zip(_OWN_FIELDS, (question.max_score, question.step, question.ideas, entry.ending_share), strict=True))
    )
    return MoodleQuestion(
        kind, Prompt(question.question, entry.passage, pictures), options, repr(question.max_score), own
    )
