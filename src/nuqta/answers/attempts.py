"""Setting aside what is not an attempt at the question: blanks, "I don't know", pleas and the pasted question."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate, compress

from rapidfuzz import fuzz

from nuqta.answers.key import Key
from nuqta.exam import Reason
from nuqta.text.language import Language
from nuqta.text.passage import Passage

_COPY_SIMILARITY = 92  # percent
_MOST_WORDS_IN_ASIDE = 2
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
    if not rest.tokens or (asides and key.given(rest).all() and not any(_wanted(rest, key))):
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
    """The tokens of each plea and "I don't know", with the words around them that say nothing of the reference."""
    doubts = _phrases(answer, key, lambda language: language.no_idea)
    pleas = _phrases(answer, key, lambda language: language.plea)
    asides = set[int]().union(*doubts, *pleas)
    if not asides or not key.references:
        return asides
    tokens, wanted = answer.tokens, _wanted(answer, key)
    idle = {tokens[at].clause for at in asides}
    own_words = Counter(term.token.clause for term in answer.terms if term.first not in asides)
    idle -= {clause for clause, count in own_words.items() if count > _MOST_WORDS_IN_ASIDE}
    if pleas:  # the rest of a plea's sentence is more of it
        sentences = list(accumulate(token.starts_sentence for token in tokens))
        pleading = {sentences[span.start] for span in pleas}
        first = min(span.start for span in pleas)
        is_all_plea = not any(wanted) and not any(term.quantity for term in answer.terms)
        idle |= {t.clause for at, t in enumerate(tokens) if sentences[at] in pleading and (at >= first or is_all_plea)}
    idle -= {term.token.clause for term in compress(answer.terms, wanted)}
    return asides | {at for at, token in enumerate(tokens) if token.clause in idle}


def _phrases(answer: Passage, key: Key, pattern_of: Callable[[Language], re.Pattern[str]]) -> list[range]:
    """Where the answer has such a phrase, unless a reference has one too and so asks for it."""
    spans = list(answer.find(pattern_of))
    return spans if spans and not any(reference.passage.has(pattern_of) for reference in key.references) else []


def _wanted(answer: Passage, key: Key) -> list[bool]:
    """Whether each of the answer's terms is one that a reference asks for."""
    hits = [reference.matcher.match(answer)[~reference.given].any(axis=0) for reference in key.references]
    return [any(column) for column in zip(*hits, strict=True)]
