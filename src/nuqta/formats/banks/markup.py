"""A question's HTML as plain text with its passage and picture, and back."""

import html
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from nuqta.formats.mark_rows import NOT_XML

_BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_MEDIA = {"a", "audio", "video", "iframe", "object"}
_KEEPS_SPACES = 'style="white-space: pre-wrap"'
_SIGNS = {"sup": "^", "td": " ", "th": " "}


@dataclass
class Prompt:
    text: str = ""
    passage: str = ""
    pictures: list[tuple[str, str]] = field(default_factory=list)  # address and description
    has_other_media: bool = False


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.prompt, self.pieces = Prompt(), list[str]()
        self._verbatim_in: str | None = None
        self._is_in_passage = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "img":
            self.prompt.pictures.append((given.get("src", ""), given.get("alt", "")))
        self.prompt.has_other_media |= tag in _MEDIA
        self._is_in_passage |= tag == "blockquote" and not self.pieces and not self.prompt.passage
        if tag == "pre" or "pre-wrap" in given.get("style", ""):
            self._verbatim_in = self._verbatim_in or tag
        self._break(tag)
        if tag == "br" or tag in _SIGNS:
            self.pieces.append(_SIGNS.get(tag, "\n"))

    def handle_endtag(self, tag: str) -> None:
        self._verbatim_in = None if tag == self._verbatim_in else self._verbatim_in
        self._break(tag)
        if tag == "blockquote" and self._is_in_passage:
            self.prompt.passage, self.pieces, self._is_in_passage = "".join(self.pieces).strip(), [], False

    def handle_data(self, data: str) -> None:
        if not self._verbatim_in:
            data = re.sub(r"[ \t\r\n]+", " ", data)
            data = data.lstrip() if not self.pieces or self.pieces[-1][-1] in " \n" else data
        if data and self.cdata_elem is None:  # not a script or a style
            self.pieces.append(data)

    def _break(self, tag: str) -> None:
        if tag in _BLOCKS and self.pieces and self.pieces[-1][-1] != "\n":
            self.pieces.append("\n")


def read_markup(markup: str, *, is_html: bool) -> Prompt:
    if not is_html:
        return Prompt(markup.strip())
    reader = _Reader()
    reader.feed(re.sub(r"<!\[[^<>]*>?", "", markup))  # Word's conditions, on which the parser can fail
    reader.close()
    prompt = reader.prompt
    prompt.text = "".join(reader.pieces).strip()
    if not prompt.text:
        prompt.text, prompt.passage = prompt.passage, ""
    return prompt


def looks_like_html(text: str) -> bool:
    """Moodle's own format lets HTML through, but "a < b" and "List<T>" are text."""
    return bool(re.search(r"</(?:p|b|i|u|a|em|strong|span|div|su[bp])>|<br\s*/?>|<img\s", text, re.IGNORECASE))


def paragraph(text: str, tag: str = "p") -> str:
    return f'<{tag} dir="auto" {_KEEPS_SPACES}>{escaped(text)}</{tag}>'


def escaped(text: str) -> str:
    return html.escape(NOT_XML.sub("\ufffd", text), quote=False).replace("\n", "<br>")


def write_markup(prompt: Prompt) -> str:
    pictures = (f'<img src="{html.escape(address)}" alt="{html.escape(alt)}">' for address, alt in prompt.pictures)
    return (
        (paragraph(prompt.passage, "blockquote") if prompt.passage else "") + "".join(pictures) + paragraph(prompt.text)
    )
