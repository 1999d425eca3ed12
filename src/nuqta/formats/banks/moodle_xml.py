"""Moodle XML."""

import base64
from collections.abc import Sequence
from decimal import Decimal
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from nuqta.formats.banks.entries import Bank, Entry, MoodleQuestion, Option, number_range, to_moodle
from nuqta.formats.banks.markup import Prompt, looks_like_html, paragraph, read_markup, write_markup
from nuqta.formats.files import Fault, File, FileError
from nuqta.formats.mark_rows import NOT_XML
from nuqta.formats.values import number_in

_PICTURE = "picture.webp"


def read_moodle_xml(file: File) -> Bank:
    try:
        quiz = fromstring(file.text().lstrip())
    except DefusedXmlException as error:
        raise FileError(Fault.UNREADABLE, f"{file.name} declares XML entities, which are not expanded.") from error
    except ParseError as error:
        raise FileError(Fault.UNREADABLE, f"{file.name} is not whole XML ({error}). Export it again.") from error
    if quiz.tag != "quiz":
        raise FileError(Fault.UNREADABLE, f"{file.name} is not Moodle XML, which starts with <quiz>.")
    bank = Bank()
    for element in quiz.iterfind("question"):
        if (kind := element.get("type", "")) != "category":
            bank.add(file.name, _question(element, kind))
    return bank


def _question(element: Element, kind: str) -> MoodleQuestion:
    options = [_option(answer, kind) for answer in element.iterfind("answer")]
    if kind == "essay":
        options = [Option(_read(element.find("graderinfo")).text, 100)]
    return MoodleQuestion(
        kind,
        _read(element.find("questiontext")),
        [option for option in options if option.text or kind == "multichoice"],
        element.findtext("defaultgrade") or "1",
        element.findtext("nuqta", ""),
        {file.get("name", ""): file.text or "" for file in element.iterfind("questiontext/file")},
    )


def _option(answer: Element, kind: str) -> Option:
    text = (answer.findtext("text") or answer.text or "").strip()
    if kind == "numerical":
        text = number_range(text, answer.findtext("tolerance", ""))
    return Option(_read(answer).text if kind == "multichoice" else text, number_in(answer.get("fraction", "")) or 0)


def _read(element: Element | None) -> Prompt:
    text, shape = ("", "") if element is None else (element.findtext("text", ""), element.get("format"))
    return read_markup(text, is_html=shape == "html" or (shape != "plain_text" and looks_like_html(text)))


def write_moodle_xml(entries: Sequence[Entry]) -> bytes:
    """Steps and ideas go in an element that Moodle skips."""
    quiz = Element("quiz")
    for number, entry in enumerate(entries, 1):
        question = to_moodle(entry, f"@@PLUGINFILE@@/{_PICTURE}")
        element = SubElement(quiz, "question", type=question.kind)
        _add(element, "name", f"Q{number}")
        prompt = _add(element, "questiontext", write_markup(question.prompt), format="html")
        if entry.picture:
            file = SubElement(prompt, "file", name=_PICTURE, path="/", encoding="base64")
            file.text = base64.b64encode(entry.picture).decode()
        SubElement(element, "defaultgrade").text = question.max_score
        SubElement(element, "nuqta").text = question.own
        if question.kind == "multichoice":
            SubElement(element, "single").text = "true"
        for option in question.options:
            fraction = f"{option.percent:g}"
            if question.kind == "multichoice":
                _add(element, "answer", paragraph(option.text), fraction=fraction, format="html")
            elif question.kind == "numerical":
                low, high = map(Decimal, option.text.split(".."))
                answer = _add(element, "answer", f"{(low + high) / 2:f}", fraction=fraction)
                SubElement(answer, "tolerance").text = f"{(high - low) / 2:f}"
            else:
                _add(element, "answer", option.text, fraction=fraction)
    indent(quiz)
    return bytes(tostring(quiz, "utf-8", xml_declaration=True))


def _add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = NOT_XML.sub("\ufffd", text)
    return element
