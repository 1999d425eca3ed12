"""Splitting a reference into ideas, each with its share of the marks."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nuqta.answers.facts import Fact
from nuqta.answers.layout import Flags, Indices, flagged, in_brackets, is_category, is_joined, reply, segments
from nuqta.answers.places import phrase_span, statement_span
from nuqta.answers.reading import Vectors
from nuqta.answers.rubric import Span
from nuqta.answers.subjects import Subjects
from nuqta.text.arabic import and_length
from nuqta.text.language import Role
from nuqta.text.passage import Passage, read
from nuqta.text.quantities import Kind

Numbers = NDArray[np.floating[Any]]
_USUAL_ITEM = 2.2  # needed terms
_SHARED_WEIGHT = 0.3  # of a word that another idea has too, and that only carries the sentence
_LONGEST_ITEM = 3  # needed terms


@dataclass(frozen=True, slots=True, eq=False)
class Ideas:
    of_term: Indices  # each term's idea
    needed: Vectors  # each term's part in its idea; they sum to 1 in each
    shares: Vectors  # of the marks. A teacher's may sum to more than 1: "any two of these"
    own: Flags  # terms that only one idea has
    spans: list[Span]  # of each idea in the text as typed
    statements: list[Span]  # the same, with the words around a bare fact
    replies: dict[int, bool]  # the ideas that are a plain yes or no
    is_list: bool  # of short items

    def mean(self, values: Vectors | Flags) -> Vectors:
        """A value for each term, as one for each idea."""
        return np.bincount(self.of_term, self.needed * values, len(self.shares)).astype(np.float32)


def split_ideas(
    passage: Passage, wanted: Vectors, repeats: Flags, names: Flags, fact: Fact | None, subjects: Subjects | None
) -> Ideas:
    """A fact's items, or else the statements that say something."""
    if not passage.terms:
        return whole_idea(passage, wanted, repeats, None)
    if fact:
        of_term = np.searchsorted([item[0] for item in fact.items[1:]], np.arange(len(wanted)), side="right")
        in_fact = np.where(np.isin(np.arange(len(wanted)), fact.terms), np.maximum(wanted, 1e-3), 0)
        spans = [phrase_span(passage, item[0], item[-1]) for item in fact.items]
        ideas = _gather(passage, of_term, in_fact, repeats, np.full(len(spans), 1 / len(spans)), spans)
        return replace(ideas, statements=_spans(passage, of_term), is_list=len(spans) > 1 and not fact.is_number)
    weights = _telling_weights(passage, wanted, subjects)
    of_term = _merge(passage, subjects.statements if subjects else segments(passage), weights > 0, names, subjects)
    amounts = np.bincount(of_term, weights)
    shares = amounts / max(amounts.sum(), 1e-9) + 1 / len(amounts)
    if subjects:  # each topic is worth about as much as another
        _, topics = np.unique(
            subjects.owners[np.searchsorted(of_term, range(len(amounts)), "right") - 1], return_inverse=True
        )
        shares = shares / np.bincount(topics, shares)[topics] ** 0.8
    spans, opening = _spans(passage, of_term), int((weights > 0).argmax())
    if opening > 2 and not subjects:  # it opens by restating the question
        spans[0] = phrase_span(passage, opening, opening)[0], spans[0][1]
    ideas = _gather(passage, of_term, weights, repeats, shares / shares.sum(), spans)
    return replace(ideas, is_list=ideas.is_list and not subjects)


def whole_idea(passage: Passage, wanted: Vectors, repeats: Flags, says_yes: bool | None) -> Ideas:
    """A reference that is only a yes or a no, or has no terms."""
    span = passage.typed_span(0, len(passage.tokens) - 1)
    ideas = _gather(
        passage, np.zeros(len(wanted), dtype=np.intp), wanted * (says_yes is None), repeats, np.ones(1), [span]
    )
    return replace(ideas, replies={} if says_yes is None else {0: says_yes})


def written_ideas(
    passage: Passage, wanted: Vectors, repeats: Flags, subjects: Subjects | None, spans: list[Span], shares: list[float]
) -> Ideas:
    """The teacher's own, of which the passage has one wording each."""
    of_term = np.searchsorted([start for start, _ in spans[1:]], [t.token.start for t in passage.terms], side="right")
    weights = _telling_weights(passage, wanted, subjects)
    # The teacher asks for each idea, even one made of the question's words.
    weights = weights + (np.bincount(of_term, weights) == 0)[of_term]
    wordings = (read(passage.typed[start:end]) for start, end in spans)
    replies = {
        i: said for i, text in enumerate(wordings) if len(text.tokens) == 1 and (said := reply(text)) is not None
    }
    ideas = _gather(passage, of_term, weights * ~np.isin(of_term, list(replies)), repeats, np.array(shares), spans)
    return replace(ideas, replies=replies, is_list=ideas.is_list and not subjects)


def _telling_weights(passage: Passage, wanted: Vectors, subjects: Subjects | None) -> Vectors:
    """Leave out glosses, examples, titles, light words, a heading and an opening "yes", unless that leaves nothing."""
    is_slight = flagged(passage, lambda term: term.word.is_light or is_category(term))
    is_slight[:1] |= bool(reply(passage)) and len(passage.tokens) > 1 and passage.tokens[1].follows_pause
    examples = passage.find(lambda language: language.examples)
    openings = {passage.tokens[span.start].clause: span.stop for span in examples}
    is_slight |= flagged(passage, lambda term: term.first >= openings.get(term.token.clause, len(passage.tokens)))
    heading = next((at for at in range(1, min(4, len(wanted))) if any(":" in t.gap for t in passage.lead_in(at))), 0)
    is_slight[:heading] |= not subjects and passage.clean.count(":") == 1 and segments(passage)[-1:].sum() > 1
    weights: Vectors = wanted * ~(is_slight | in_brackets(passage) | (subjects.points if subjects else False))
    return weights if weights.any() else wanted


def _gather(
    passage: Passage, of_term: Indices, weights: Numbers, repeats: Flags, shares: Numbers, spans: list[Span]
) -> Ideas:
    own = ~(repeats & (of_term[:, None] != of_term) & (weights > 0)).any(axis=1)
    weights = weights * np.where(own, 1, _SHARED_WEIGHT)
    needed = weights / np.maximum(np.bincount(of_term, weights), 1e-9)[of_term]
    sizes = np.bincount(of_term, weights > 0)
    spans = [(start + and_length(passage.typed[start:end]), end) for start, end in spans]
    is_list = len(spans) > 1 and bool(sizes.sum() <= _USUAL_ITEM * len(spans))
    return Ideas(of_term, needed.astype(np.float32), shares.astype(np.float32), own, spans, spans, {}, is_list)


def _spans(passage: Passage, of_term: Indices) -> list[Span]:
    edges = np.flatnonzero(np.diff(of_term, prepend=-1, append=-1)).tolist()
    return [statement_span(passage, first, stop - 1) for first, stop in pairwise(edges)]


def _merge(passage: Passage, parts: Indices, is_needed: Flags, names: Flags, subjects: Subjects | None) -> Indices:
    """Join the parts that say nothing alone to their neighbours."""
    if not len(parts):
        return parts
    sizes = np.bincount(parts, is_needed)
    firsts = np.unique(parts, return_index=True)[1].tolist()
    bracketed = in_brackets(passage)
    is_firm = is_needed & (
        names | flagged(passage, lambda term: term.quantity and term.quantity.kind is not Kind.ORDINAL)
    )
    # One word is an idea in a list of short items. Beside longer ones it is a piece of their sentence.
    padded = np.pad(sizes, 1, constant_values=np.inf)
    is_item = np.minimum(*(np.where(side, side, np.inf) for side in (padded[:-2], padded[2:]))) <= _LONGEST_ITEM
    numbers, size, is_open = (
        [0],
        sizes[0],
        _is_condition(passage, 0) or (sizes[0] == 1 and not is_item[0] and not is_firm[parts == 0].any()),
    )
    for part, first in enumerate(firsts[1:], 1):
        before, term = passage.terms[first - 1], passage.terms[first]
        link = [*passage.between(before, term), term.token]
        gap = "".join(token.gap for token in link).strip()
        is_and = is_joined(passage, before, term, Role.AND)
        ends_sentence = any(token.starts_sentence for token in link) and len(before.token.text) > 1
        is_slight = not sizes[part] or (sizes[part] == 1 and not is_item[part] and not is_firm[parts == part].any())
        is_last = not sizes[part + 1 :].any()
        joins = bracketed[first] or (gap == ")" and not is_and) or (is_open and not ends_sentence)
        joins |= is_slight and (is_last or (is_and and bool(sizes[part]))) and not (ends_sentence and sizes[part])
        if subjects and subjects.owners[first] != subjects.owners[first - 1] and sizes[part:].any():
            joins = False
        is_new = bool(size) and not joins
        numbers.append(numbers[-1] + is_new)
        size = sizes[part] + (0 if is_new else size)
        is_open = is_new and (is_slight or (_is_condition(passage, first) and ends_sentence))
    of_term: Indices = np.array(numbers, dtype=np.intp)[parts]
    return of_term


def _is_condition(passage: Passage, index: int) -> bool:
    return any(token.word.folded in token.word.language.conditions for token in passage.lead_in(index))
