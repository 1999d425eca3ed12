"""GIFT, Moodle's text format for questions."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nuqta.formats.banks.entries import Bank, Entry, MoodleQuestion, Option, number_range, to_moodle
from nuqta.formats.banks.markup import Prompt, looks_like_html, paragraph, read_markup, write_markup
from nuqta.formats.files import Fault, File, FileError

_OWN = "// nuqta:"
_SPECIAL = "\\~=#{}:"
# While a question is taken apart, each escaped character is one of these, which text may not hold.
_HIDDEN = {special: chr(0xD800 + place) for place, special in enumerate(_SPECIAL + "n")}
_SHOWN = str.maketrans({hidden: "\n" if special == "n" else special for special, hidden in _HIDDEN.items()})
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
_OPTION = re.compile(r"([=~])\s*(?:%(-?\d+(?:\.\d+)?)%)?([^=~]*)")
_GAP = " _____ "


def read_gift(file: File) -> Bank:
    bank = Bank()
    for number, lines in _blocks(file.text()):
        text = "\n".join(line for line in lines if not line.startswith(("//", "$CATEGORY:")))
        text = re.sub(r"\\([\\~=#{}:n])", lambda escape: _HIDDEN[escape[1]], text)
        if text.count("{") != text.count("}"):
            cause = "a { is not closed. Questions are set apart by an empty line, and have none inside."
            raise FileError(Fault.BAD_VALUE, f"{file.name}, line {number}: {cause}", number)
        if text:
            own = next((line.removeprefix(_OWN) for line in lines if line.startswith(_OWN)), "")
            bank.add(file.name, replace(_question(text), own=own))
    return bank


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    lines: list[str] = []
    for number, line in enumerate([*re.split(r"\r\n?|\n", text), ""], 1):
        if line.strip():
            lines.append(line.strip())
        elif lines:
            yield number - len(lines), lines
            lines = []


def _question(text: str) -> MoodleQuestion:
    title, _, rest = text[2:].partition("::") if text.startswith("::") and "::" in text[2:] else ("", "", text)
    before, opened, rest = rest.partition("{")
    inside, _, after = rest.partition("}")
    shape = found[1] if (found := _FORMAT.match(before)) else "moodle"
    has_gap = any(map(str.isalnum, after))
    prompt = _read(before.rstrip() + _GAP + after.lstrip() if has_gap else before if before.strip() else title, shape)
    inside = inside.partition("####")[0].strip()
    if not opened or "{" in rest:
        return MoodleQuestion("cloze" if opened else "description", prompt)
    if not inside:
        return MoodleQuestion("essay", prompt)
    if inside[0] == "#":
        numbers = [Option(_number(own), percent) for own, percent in _options(inside[1:])]
        return MoodleQuestion("numerical", prompt, [option for option in numbers if option.text])
    if (truth := inside.partition("#")[0].strip()) in ("T", "TRUE", "F", "FALSE"):
        return MoodleQuestion("truefalse", prompt, [Option("true" if truth[0] == "T" else "false", 100)])
    if "~" in inside:
        return MoodleQuestion("multichoice", prompt, [Option(_read(own, shape).text, p) for own, p in _options(inside)])
    if "=" in inside and "->" in inside:
        return MoodleQuestion("matching", prompt)
    return MoodleQuestion("shortanswer", prompt, [Option(_read(own, "plain").text, p) for own, p in _options(inside)])


def _options(inside: str) -> Iterator[tuple[str, float]]:
    """Each text without its feedback, and its percent. A lone answer needs no equals sign."""
    for sign, percent, text in _OPTION.findall(inside if inside.lstrip()[:1] in "=~" else f"={inside}"):
        yield text.partition("#")[0], float(percent) if percent else 100 * (sign == "=")


def _number(text: str) -> str:
    low, dots, high = text.partition("..")
    if dots:
        return "..".join(ends) if all(ends := [number_range(low, ""), number_range(high, "")]) else ""
    return number_range(*text.partition(":")[::2])


def _read(text: str, shape: str) -> Prompt:
    if found := _FORMAT.match(text):
        text, shape = text[found.end() :], found[1]
    text = text.translate(_SHOWN)
    return read_markup(text, is_html=shape == "html" or (shape != "plain" and looks_like_html(text)))


def write_gift(entries: Sequence[Entry]) -> bytes:
    """GIFT has no place for points, so they go in a comment, which Moodle skips."""
    blocks = []
    for number, entry in enumerate(entries, 1):
        question = to_moodle(entry, f"data:image/webp;base64,{base64.b64encode(entry.picture).decode()}")
        if any("->" in option.text for option in question.options) and question.kind == "shortanswer":
            # A bare arrow would make it a matching question.
            options = [f"=%100%[html]{_escaped(paragraph(option.text))}" for option in question.options]
        elif question.kind == "multichoice":  # a tilde on each, so that it is a choice even if all are right
            is_single = sum(bool(option.percent) for option in question.options) == 1
            signs = {0: "~", 100: "=" if is_single else "~%100%"}
            options = [f"{signs[int(option.percent)]}{_escaped(paragraph(option.text))}" for option in question.options]
        else:
            options = [f"=%100%{'[plain]' * bool(_FORMAT.match(o.text))}{_escaped(o.text)}" for o in question.options]
        head = f"::Q{number}::[html]{_escaped(write_markup(question.prompt))}{{{'#' * (question.kind == 'numerical')}"
        blocks.append("\n".join([f"{_OWN} {question.own}", head, *options, "}\n"]))
    return "\n".join(blocks).encode()


def _escaped(text: str) -> str:
    return re.sub(r"\r\n?|\n", r"\\n", re.sub(r"[\\~=#{}:]", r"\\\g<0>", text))
