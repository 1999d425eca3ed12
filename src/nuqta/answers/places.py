"""From terms to their place in the text as it was written."""

import re

import numpy as np

from nuqta.answers.layout import Flags, Indices, ranges
from nuqta.exam import Finding
from nuqta.text.language import Role
from nuqta.text.passage import Passage

Span = tuple[int, int]  # characters
Run = tuple[int, int]  # a first and a last term
_NEGATORS = (Role.NOT, Role.WITHOUT)


def runs_of(flags: Flags, parts: Indices, passage: Passage) -> list[Run]:
    """The first and last term of each phrase: neighbours in one part, with at most a light word between them."""
    found: list[Run] = []
    for index in np.flatnonzero(flags).tolist():
        last = found[-1][1] if found else -9
        is_near = index - last == 1 or (index - last == 2 and passage.terms[index - 1].word.is_light)
        if is_near and parts[last] == parts[index]:
            found[-1] = (found[-1][0], index)
        else:
            found.append((index, index))
    return found


def phrase_span(passage: Passage, first: int, last: int) -> Span:
    """A run of terms, with the negator before it: "Denial" must not stand for "no denial"."""
    opening = passage.terms[first].token
    negators = [token for token in passage.lead_in(first) if token.role in _NEGATORS and token.clause == opening.clause]
    start, end = (negators or [opening])[0].start, passage.tokens[passage.terms[last].last].end
    return _with_brackets(passage.typed, start, end)


def statement_span(passage: Passage, first: int, last: int) -> Span:
    """A run of terms with the small words that belong to it: "it is first called", not "first"."""
    tokens, clause = passage.tokens, passage.terms[first].token.clause
    start, stop = passage.terms[first].first, passage.terms[last].last + 1
    while start and tokens[start - 1].clause == clause and tokens[start - 1].role in (Role.STOP, *_NEGATORS):
        start -= 1
    if first and start == passage.terms[first - 1].last + 1 and not tokens[start].follows_pause:
        # Those words link it to the term before, all but a negator.
        start = next(at for at in range(start, stop) if tokens[at].role is not Role.STOP)
    ending = tokens[stop : passage.terms[last + 1].first + 1 if last + 1 < len(passage.terms) else len(tokens)]
    small = next((at for at, token in enumerate(ending) if token.follows_pause or token.role is not Role.STOP), None)
    if small is None or ending[small].follows_pause or ending[small].role in (Role.AND, Role.BUT):
        stop += len(ending) if small is None else small
    return _with_brackets(passage.typed, tokens[start].start, tokens[stop - 1].end)


def _with_brackets(typed: str, start: int, end: int) -> Span:
    text = typed[start:end]
    if text.count("(") > text.count(")") and (closing := re.match(r"[\s.]*\)", typed[end : end + 4])):
        end += closing.end()
    return start - (text.count(")") > text.count("(") and typed[start - 1 : start] == "("), end


def place(span: Span, typed: str, offset: int = 0) -> Finding:
    """`typed` is the text with its asides, which a passage may no longer have."""
    start, end = span
    return Finding(typed[start:end], offset + start, offset + end)


def phrases(flags: Flags, parts: Indices, passage: Passage, typed: str) -> tuple[Finding, ...]:
    return tuple(place(phrase_span(passage, *run), typed) for run in runs_of(flags, parts, passage))


def statements(flags: Flags, parts: Indices, passage: Passage, typed: str) -> tuple[Finding, ...]:
    """The whole of each part that has a flagged term."""
    flagged = (terms for terms in ranges(parts) if flags[terms].any())
    return tuple(place(statement_span(passage, terms[0], terms[-1]), typed) for terms in flagged)
