"""Which topics each statement of a text is about. A set of topics is an int with a bit for each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from nuqta.answers.layout import Flags, Indices, is_listed, opens_statement
from nuqta.answers.reading import Vectors
from nuqta.answers.topics.mentions import Mentions, Topic, find_mentions
from nuqta.answers.topics.pointers import Pointing, continued, find_pointers, pointed_to
from nuqta.answers.topics.statements import split_statements, subject_of
from nuqta.text.language import Pointer, Role
from nuqta.text.passage import Passage


@dataclass(frozen=True, slots=True, eq=False)
class Subjects:
    """The arrays have a value for each term of a text."""

    owners: Indices  # the topics that its statement is about; none where the text has not named one yet
    statements: Indices
    points: Flags  # it only names or points to a topic, and says nothing of it
    names: Flags  # it is the mention that gave its statement a topic
    contrasted: int  # the topics that are set against another: "faster than sound", "but a queue is not"


def find_subjects(topics: Sequence[Topic], passage: Passage, in_question: Vectors, parts: Indices) -> Subjects:
    """`in_question` matches the question's terms (rows) with the passage's, and `parts` are its segments."""
    mentions = find_mentions(topics, passage, in_question, parts)
    statements = split_statements(mentions, parts)
    pointers = find_pointers(passage, statements)
    reader = _Reader(topics, mentions, points=mentions.in_name & (mentions.topic < 0))
    owners = [reader.read(terms, pointers.get(number)) for number, terms in enumerate(statements)]
    _look_back(passage, statements, reader.subjects, reader.points, owners)
    numbers = np.repeat(np.arange(len(statements)), [len(terms) for terms in statements])
    names = np.isin(np.arange(len(parts)), [subject for subject in reader.subjects if subject is not None])
    return Subjects(np.array(owners, dtype=np.intp)[numbers], numbers, reader.points, names, reader.contrasted)


@dataclass(slots=True)
class _Reader:
    """Goes through the statements in order, and keeps in mind what the text is talking about."""

    topics: Sequence[Topic]
    mentions: Mentions
    points: Flags
    subjects: list[int | None] = field(default_factory=list)  # of each statement so far
    order: list[int] = field(default_factory=list)  # of the topics, as they were last named
    current: int = 0
    contrasted: int = 0
    listed: int = 0  # named with nothing said of them yet: "worms and…"
    is_headed: bool = False  # the last statement was only a name

    def read(self, terms: range, pointing: Pointing | None) -> int:
        mentions, count = self.mentions, len(self.topics)
        subject = subject_of(mentions, terms, is_headed=self.is_headed)
        follows_subject = bool(self.subjects) and self.subjects[-1] is not None
        self.subjects.append(subject)
        if subject is not None:
            self._take_subject(terms, subject)
        others = [i for i in terms if mentions.topic[i] >= 0 and mentions.is_exact[i] and not self.points[i]]
        for index in others:
            self.contrasted |= mentions.is_aside(mentions.name_start(index, terms.start)) << int(mentions.topic[index])

        if pointing and (subject is None or pointing.pointer is Pointer.ALL):
            self.points[pointing.terms] = True
            order = self.order if len(self.order) == count else range(count)
            self.current = pointed_to(pointing.pointer, self.current, order)
        elif not self.current and others and count == 2 and self.contrasted.bit_count() == 1:
            self.current = 0b11 ^ self.contrasted  # "unlike a stack, it…"
        elif subject is None and follows_subject and self.current.bit_count() == 1 and not self.is_headed:
            self.current = continued(mentions.passage, terms.start, self.current, self.order, self.topics)

        # One word may come before the text's first name: an Arabic verb, or "difference".
        is_name = self.points[terms[-1]] and (~self.points[terms]).sum() <= (terms.start == 0)
        self.listed = self.current if subject is not None and is_name and is_listed(mentions.passage, terms.stop) else 0
        self.is_headed = bool(self.points[terms].all()) and not self.listed
        return self.current

    def _take_subject(self, terms: range, subject: int) -> None:
        mentions, topic = self.mentions, int(self.mentions.topic[subject])
        self.points[[i for i in terms if mentions.topic[i] == topic and (mentions.is_exact[i] or i == subject)]] = True
        self.order = [*(other for other in self.order if other != topic), topic]
        self.current = 1 << topic | self.listed
        if len(self.order) > 1 and any(token.role is Role.BUT for token in mentions.passage.lead_in(terms.start)):
            self.contrasted |= 1 << topic


def _look_back(
    passage: Passage, statements: list[range], subjects: list[int | None], points: Flags, owners: list[int]
) -> None:
    """A name that ends its statement may own those before it too: "water and minerals go through the xylem".

    They keep their earlier topic as well, unless the text has shown that it puts names last.
    """
    names_last = False
    for number, (terms, subject) in enumerate(zip(statements, subjects, strict=True)):
        if subject is None:
            continue
        is_alone = points[terms].all()
        is_tag = is_alone and _ends_sentence(passage, terms.stop)  # "it pumps blood (the heart)"
        is_last = bool(points[subject : terms.stop].all() and (is_tag or not is_alone))
        for earlier in range(number - 1, -1, -1) if is_last else ():
            after = statements[earlier].stop
            if subjects[earlier] is not None or points[statements[earlier]].any() or opens_statement(passage, after):
                break
            is_sure = is_tag or (names_last and not any(token.follows_pause for token in passage.lead_in(after)))
            owners[earlier] = owners[number] | (0 if is_sure else owners[earlier])
        names_last = is_last


def _ends_sentence(passage: Passage, stop: int) -> bool:
    return stop == len(passage.terms) or any(t.starts_sentence or ")" in t.gap for t in passage.lead_in(stop))
