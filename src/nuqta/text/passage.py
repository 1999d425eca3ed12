"""Reading a text: the entry to the language pipeline."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from nuqta.text.arabic import ARABIC
from nuqta.text.english import ENGLISH
from nuqta.text.french import FRENCH
from nuqta.text.language import Language, Role
from nuqta.text.normalize import clean
from nuqta.text.numbers import find_quantities
from nuqta.text.quantities import Quantity
from nuqta.text.tokens import LANGUAGES, Token, Word, latin_language, tokenize

_LONGEST_SAMPLE = 5000
_NEGATED_TERMS = {Role.NOT: 4, Role.WITHOUT: 2}  # how far a negator reaches


@dataclass(frozen=True, slots=True, eq=False)
class Term:
    """A unit of meaning: a content word, a sign, or a quantity with all its tokens."""

    first: int  # token positions, inclusive
    last: int
    token: Token  # the first
    quantity: Quantity | None = None

    @property
    def word(self) -> Word:
        return self.token.word

    @property
    def meaning(self) -> str:
        """Its stem or its value, marked if it is negated."""
        return "¬" * self.token.negated + (f"{self.quantity.amount:.12g}" if self.quantity else self.word.stem)


@dataclass(frozen=True, slots=True, eq=False)
class Passage:
    typed: str
    clean: str
    tokens: list[Token]
    terms: list[Term]
    key: str  # equal for texts that differ only in spelling variants, spacing and punctuation

    def typed_span(self, first: int, last: int) -> tuple[int, int]:
        return self.tokens[first].start, self.tokens[last].end

    def between(self, before: Term, after: Term) -> list[Token]:
        return self.tokens[before.last + 1 : after.first]

    def lead_in(self, index: int) -> list[Token]:
        """The small words before a term, then its own first token."""
        first = self.terms[index].first  # two quantities may share tokens
        return self.tokens[min(self.terms[index - 1].last + 1, first) if index else 0 : first + 1]

    def find(self, pattern_of: Callable[[Language], re.Pattern[str]]) -> Iterator[range]:
        """The token positions of each match of a pattern, in any language."""
        return _find(self.tokens, pattern_of)

    def has(self, pattern_of: Callable[[Language], re.Pattern[str]]) -> bool:
        return next(self.find(pattern_of), None) is not None


def read(typed: str, expected: Language | None = None, kept: Collection[str] = ()) -> Passage:
    """Read a text.

    `expected` is the likely language of words in Latin letters, such as the question's.
    `kept` are folded words that count as content though they are stop words, as in a grammar question.
    """
    text = clean(typed)
    latin = latin_language(text.text, expected) or ENGLISH
    tokens = tokenize(text, latin)
    _settle_roles(tokens)
    quantities = find_quantities(tokens)
    for token in tokens if kept else ():
        if token.word.folded in kept and token.role is not Role.NUMBER:
            token.role = Role.CONTENT
    _mark_clauses_and_negation(tokens)
    terms = [Term(at, at, token) for at, token in enumerate(tokens) if token.role in (Role.CONTENT, Role.SYMBOL)]
    terms += [Term(quantity.first, quantity.last, tokens[quantity.first], quantity) for quantity in quantities]
    return Passage(typed, text.text, tokens, sorted(terms, key=lambda term: term.first), _key(tokens))


def language_of(typed: str) -> str:
    """The code of a text's language: ar, fr or en. Arabic may quote Latin terms at length; the reverse is rare."""
    text = clean(typed[:_LONGEST_SAMPLE]).text
    if 3 * len(re.findall("[\u0621-\u064a]", text)) >= sum(map(str.isalpha, text)):
        return "ar"
    return (latin_language(text, None) or ENGLISH).code


def sameness_key(typed: str) -> str:
    """A passage's `key`, without the rest of the reading."""
    return _key(tokenize(clean(typed), ENGLISH))


def _key(tokens: list[Token]) -> str:
    parts = []
    for before, token in zip([None, *tokens], tokens, strict=False):
        # Brackets and dashes are punctuation between words, and arithmetic between numbers, letters and signs.
        if before and all(not t.text.isalpha() or (len(t.text) == 1 and t.text.isascii()) for t in (before, token)):
            parts.append(re.sub(r"[^-()\[\]:]", "", token.gap))
        parts.append(token.word.folded)
    return " ".join(filter(None, parts))


def _find(tokens: Sequence[Token], pattern_of: Callable[[Language], re.Pattern[str]]) -> Iterator[range]:
    folded = " ".join(token.word.folded.replace(" ", "") for token in tokens)
    for language in LANGUAGES:
        for match in pattern_of(language).finditer(folded):
            yield range(folded.count(" ", 0, match.start()), folded.count(" ", 0, match.end()) + 1)


def _settle_roles(tokens: list[Token]) -> None:
    """Settle the words whose role depends on their neighbours."""
    has_negator = False
    is_shouted = sum(token.text.isupper() for token in tokens) > len(tokens) / 3
    for at, token in enumerate(tokens):
        language, folded = token.word.language, token.word.folded
        after = tokens[at + 1] if at + 1 < len(tokens) else None
        if not at and after and folded in language.commands:
            token.role = Role.STOP
        elif not at and after and language.no.fullmatch(folded) and after.role is Role.STOP:
            is_reply = language is not ARABIC or after.text[0] == "ه"  # "No it is…", but not "لا يكون…"
            token.role = Role.STOP if is_reply else token.role
        elif at and token.gap == "." and tokens[at - 1].word.folded + folded in ("eg", "ie"):
            tokens[at - 1].role, token.role, token.gap = Role.STOP, Role.STOP, ""  # its dots end no sentence
            if after:
                after.gap = after.gap.removeprefix(".").removeprefix(",")
        elif language is ENGLISH and at and folded == "t" and token.gap == "'":
            tokens[at - 1].role, token.role, has_negator = Role.NOT, Role.STOP, True
        elif folded == "ولا" and at and not has_negator and tokens[at - 1].role is Role.NUMBER:
            token.role = Role.OR  # Darija
        elif len(token.text) == 1 and token.role is Role.STOP and _is_label(tokens, at):
            token.role = Role.CONTENT
        elif token.role is Role.STOP and len(token.text) > 1 and token.text.isupper() and not is_shouted:
            token.role = Role.CONTENT  # "US"
        elif (folded == "حين" and at and tokens[at - 1].word.folded == "في") or (
            folded == "alors" and after and after.word.folded in ("que", "qu")
        ):
            token.role = Role.BUT
        elif language is FRENCH:
            token.role = _french_role(tokens, at)
        has_negator = has_negator or token.role in _NEGATED_TERMS
    for span in _find(tokens, lambda language: language.set_phrases):
        for at in span:
            tokens[at].role = Role.STOP


def _french_role(tokens: list[Token], at: int) -> Role:
    token = tokens[at]
    folded = token.word.folded
    if folded not in ("plus", "etre", "soit", "son", "ete", "car"):
        return token.role
    before = [other.word.folded for other in tokens[max(0, at - 3) : at]]
    if folded == "plus":
        return Role.NOT if "ne" in before or "n" in before else token.role
    if folded == "etre":
        return Role.OR if before[-1:] == ["peut"] and token.gap == "-" else token.role
    if folded == "soit":  # alone it means "that is"
        is_paired = any(other.word is token.word and other is not token for other in tokens[max(0, at - 8) : at + 9])
        return Role.OR if is_paired else Role.BUT
    return Role.CONTENT if before[-1:] and before[-1] in ("le", "l", "du", "un", "au", "en") else token.role  # a noun


def _is_label(tokens: list[Token], at: int) -> bool:
    """A lone letter that names something: "bulb A", "vitamine D"."""
    token = tokens[at]
    if len(tokens) == 1:
        return True
    elided = token.gap == "'" or (at + 1 < len(tokens) and tokens[at + 1].gap == "'")
    if elided or not at or token.starts_sentence or not token.text.isascii() or token.text == "I":
        return False
    if token.text == "A" and ":" in token.gap and at + 1 < len(tokens) and tokens[at + 1].role is Role.CONTENT:
        return False
    return at + 1 == len(tokens) or (token.text.isupper() and not tokens[at - 1].text.isupper())


def _mark_clauses_and_negation(tokens: list[Token]) -> None:
    clause = reach = 0
    for at, token in enumerate(tokens):
        if at and (token.follows_pause or token.role is Role.BUT):
            clause, reach = clause + 1, 0
        elif token.role is Role.AND or token.has_attached_and or token.word.folded == "until":
            reach = 0
        token.clause = clause
        if token.role in _NEGATED_TERMS:
            reach = _NEGATED_TERMS[token.role]
        elif reach:
            token.negated = True
            reach -= token.role is Role.CONTENT
