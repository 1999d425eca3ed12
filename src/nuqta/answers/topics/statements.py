"""Splitting a text into statements that are each about one thing, and finding the name that each is about."""

import re
from itertools import pairwise

from nuqta.answers.layout import Indices, is_listed, may_be_verb, precedes_colon, ranges
from nuqta.answers.topics.mentions import Mentions

_ARABIC_VERB = re.compile("[وف]?[يت][^ال].{1,5}")


def split_statements(mentions: Mentions, parts: Indices) -> list[range]:
    """The segments, split again where a pupil starts on another topic with no punctuation."""
    segments = ranges(parts)
    # A topic that has a statement of its own needs no second start.
    treated = {_own_topic(mentions, *pair) for pair in zip([range(0), *segments], segments, strict=False)}
    starts, current = [], -1
    for terms in segments:
        starts.append(terms.start)
        for index in terms:
            topic = int(mentions.topic[index])
            if topic < 0 or not mentions.is_exact[index]:
                continue
            first = mentions.name_start(index, terms.start)
            has_words_before = not mentions.in_name[starts[-1] : first].all()
            is_new = topic not in treated and current not in (-1, topic)
            if has_words_before and _is_heading(mentions, range(first, terms.stop)):
                starts.append(first)
            elif has_words_before and is_new and (start := _fresh_start(mentions, first, index, terms)) > starts[-1]:
                starts.append(start)
                treated.add(topic)
            elif current >= 0 and (~mentions.in_name[starts[-1] : index]).sum() > 1:
                continue
            current = topic
    return [range(first, stop) for first, stop in pairwise([*starts, len(parts)])]


def subject_of(mentions: Mentions, terms: range, *, is_headed: bool = False) -> int | None:
    """A statement's first mention of a topic. After a pronoun, only one that opens it; after a heading, none."""
    passage = mentions.passage
    named = [
        index
        for index in terms
        if mentions.topic[index] >= 0
        and (mentions.has_relative(index) or not mentions.is_aside(mentions.name_start(index, terms.start)))
    ]
    exact = [index for index in named if mentions.is_exact[index]]
    # An Arabic broken plural shares only the root of its name.
    by_root = [
        i for i in named if i <= terms.start + 1 and not is_headed and passage.terms[i].word.language.code == "ar"
    ]
    subject = exact[0] if exact and (not by_root or exact[0] <= by_root[0] + 1) else next(iter(by_root), None)
    opening = passage.lead_in(terms.start)
    has_pronoun = terms.start > 0 and any(token.word.folded in token.word.language.pronouns for token in opening)
    if is_headed:  # "Leaf: a node of a tree"
        return subject if any(token.starts_sentence for token in opening) and not has_pronoun else None
    return None if has_pronoun and subject != terms.start else subject


def _own_topic(mentions: Mentions, before: range, terms: range) -> int | None:
    """The topic that opens a segment, unless it shares it with another: "worms and viruses are…"."""
    passage, in_name, subject = mentions.passage, mentions.in_name, subject_of(mentions, terms)
    if subject is None or (~in_name[terms.start : subject]).sum() > may_be_verb(passage.terms[terms.start]):
        return None
    follows_name = bool(before) and in_name[before].all() and is_listed(passage, terms.start)
    precedes_name = in_name[terms].all() and is_listed(passage, terms.stop)
    return None if follows_name or precedes_name else int(mentions.topic[subject])


def _is_heading(mentions: Mentions, terms: range) -> bool:
    """A name and a colon, run on from the line before."""
    is_bare = mentions.in_name[terms].all() and len(mentions.passage.lead_in(terms.start)) == 1
    return bool(is_bare) and precedes_colon(mentions.passage, terms[-1])


def _fresh_start(mentions: Mentions, first: int, index: int, terms: range) -> int:
    """Where a statement starts if a name in mid-sentence is its subject, else -1."""
    *link, own = mentions.passage.lead_in(first)
    if mentions.in_name[index : terms.stop].all():
        return -1
    if mentions.has_relative(index):
        return first
    if mentions.is_aside(first) or any(token.word.folded not in own.word.language.articles for token in link):
        return -1
    return first - bool(_ARABIC_VERB.fullmatch(mentions.passage.terms[first - 1].token.text))
