"""Setting aside what is not an attempt at the question: blanks, "I don't know", pleas and the pasted question."""

from rapidfuzz import fuzz

from nuqta.answers.key import Key
from nuqta.exam import Reason
from nuqta.text.passage import Passage

_COPY_SIMILARITY = 92  # percent
_SHORTEST_COPY = 3  # tokens


def find_attempt(answer: Passage, key: Key) -> Passage | Reason:
    """The answer with its asides blanked out, so that offsets still hold, or why nothing is left."""
    if not answer.tokens:
        return Reason.BLANK
    if any(answer.key == reference.passage.key for reference in key.references):
        return answer
    copied = _copied_question(answer, key)
    asides = _asides(answer, key)
    if not copied and not asides:
        return answer
    characters = list(answer.typed)
    for at in copied | asides:
        token = answer.tokens[at]
        characters[token.start : token.end] = " " * (token.end - token.start)
    rest = key.read("".join(characters))
    if not rest.tokens or (asides and key.given(rest).all() and not _has_wanted_term(rest, key)):
        return Reason.NO_ATTEMPT if asides else Reason.COPIED_QUESTION
    return rest


def _copied_question(answer: Passage, key: Key) -> set[int]:
    question = key.question.passage
    length = len(question.tokens)
    if length < _SHORTEST_COPY:
        return set()
    if (
        fuzz.ratio(answer.key, question.key, score_cutoff=_COPY_SIMILARITY)
        and key.given(answer).sum() + len(key.options) >= len(answer.terms)
        and len(answer.tokens) >= length
    ):
        return set(range(len(answer.tokens)))
    opening = [token.word.folded for token in answer.tokens[:length]]
    ends_there = len(answer.tokens) > length and answer.tokens[length].follows_pause
    return set(range(length)) if ends_there and opening == [token.word.folded for token in question.tokens] else set()


def _asides(answer: Passage, key: Key) -> set[int]:
    """Each plea or "I don't know", with the rest of its clause unless that has something of the reference."""
    asides: set[int] = set()
    for pattern_of in (lambda language: language.no_idea, lambda language: language.plea):
        spans = list(answer.find(pattern_of))
        if spans and not any(reference.passage.has(pattern_of) for reference in key.references):
            asides.update(*spans)
    if asides and key.references:
        useful = {term.token.clause for term, wanted in zip(answer.terms, _wanted(answer, key), strict=True) if wanted}
        idle = {answer.tokens[at].clause for at in asides} - useful
        asides |= {at for at, token in enumerate(answer.tokens) if token.clause in idle}
    return asides


def _wanted(answer: Passage, key: Key) -> list[bool]:
    hits = [reference.matcher.match(answer)[~reference.given].any(axis=0) for reference in key.references]
    return [any(column) for column in zip(*hits, strict=True)]


def _has_wanted_term(answer: Passage, key: Key) -> bool:
    return any(_wanted(answer, key))
