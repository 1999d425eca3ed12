"""Constructed answers: real references and full-mark answers, each with one known fault put in.

Nothing here uses Nuqta's own reading of a text, so that it does not mark its own work.
"""

import csv
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

Span = tuple[int, int]
SETS = {"Arabic": ["ar-asag", "moroccan-history"], "English": ["mohler", "scientsbank"]}
FULL_ANSWERS_EACH = 3
PIECE = re.compile(r"[^\s.,;،؛](?:(?! - )(?:\([^()]*\)|[^.,;،؛]))*")
DEFINITION = re.compile(r"(?:What is (an? [\w ]+)\?|(?:عرف مصطلح|من هم) ([\w ]+)؟?)")
CONTRAST = {"Arabic": "ما الفرق بين {} و{}؟", "English": "What is the difference between {} and {}?"}


@dataclass(frozen=True)
class Source:
    subject: str
    question: str
    reference: str
    full_answers: list[str]


@dataclass(frozen=True)
class Edit:
    name: str
    question: str
    reference: str
    original: str
    answer: str
    faults: dict[str, list[Span]] = field(default_factory=dict)  # what must be found, by kind
    allowed: dict[str, list[Span]] = field(default_factory=dict)  # what follows from the fault, and may be found too


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.DictReader(file) if not row.get("split", "").startswith("test")]


def read_sources(folder: Path, chance: random.Random) -> Iterator[Source]:
    answers = read_rows(folder / "answers.csv")
    for question in read_rows(folder / "questions.csv"):
        own = [answer for answer in answers if answer["question_id"] == question["question_id"]]
        full = sorted({a["answer"].strip() for a in own if float(a["score"]) == float(question["max_score"])})
        if own:
            chosen = chance.sample(full, min(FULL_ANSWERS_EACH, len(full)))
            yield Source(folder.name, question["question"].strip(), question["reference"].strip(), chosen)


def key_words(text: str) -> set[str]:
    """Words of five letters or more, cut to a rough stem."""
    return {word[:4] for word in re.findall(r"\b(?:و?ال|و)?+([^\W\d]{5,}|(?<=ال)\w{4})", text.lower())}


def places(words: set[str], text: str) -> list[Span]:
    return [match.span() for match in re.finditer(r"\w+", text) if key_words(match[0]) & words]


def dropped_ideas(source: Source, chance: random.Random) -> Iterator[Edit]:
    """Cut a clause or list item that alone holds most of the key words of one of the reference's."""
    given, clauses = key_words(source.question), list(PIECE.finditer(source.reference))
    for original in [source.reference, *source.full_answers]:
        edits = []
        for piece in PIECE.finditer(original):
            answer = (original[: piece.start()] + original[piece.end() :].lstrip(" .,;،؛-")).strip()
            lost = key_words(piece[0]) - key_words(answer) - given
            touched = [clause for clause in clauses if key_words(clause[0]) & lost]
            gone = [c.span() for c in touched if len(key_words(c[0]) & lost) > len(key_words(c[0]) - given) / 2]
            if gone and key_words(answer) & key_words(source.reference) - given:
                follows = [*(clause.span() for clause in touched), *shared_words(piece[0], source.reference)]
                faults, allowed = {"missed_terms": [gone[0]]}, {"missed_terms": follows, "missed_topics": follows}
                edits.append(Edit("drop", source.question, source.reference, original, answer, faults, allowed))
        yield from chance.sample(edits, min(len(edits), 2 if original == source.reference else 1))


def shared_words(piece: str, reference: str) -> list[Span]:
    words = set(re.findall(r"\w{3,}", piece.lower()))
    return [match.span() for match in re.finditer(r"\w+", reference) if match[0].lower() in words]


def foreign_ideas(source: Source, others: list[Source], name: str, chance: random.Random) -> Iterator[Edit]:
    """Add a clause from another question's reference that has none of this one's key words."""
    own = key_words(" ".join([source.question, source.reference, *source.full_answers]))
    pieces = [piece.strip() for other in others for piece in PIECE.findall(other.reference)]
    foreign = [piece for piece in pieces if 2 <= len(key_words(piece)) <= 6 and not key_words(piece) & own]
    for original in [source.reference, *source.full_answers[:2]]:
        start = original.rstrip(" .") + ". "
        answer = start + chance.choice(foreign)
        faults = {"irrelevant_terms": [(len(start), len(answer))]}
        yield Edit(name, source.question, source.reference, original, answer, faults)


def two_topics(sources: list[Source], language: str, chance: random.Random) -> Iterator[Edit]:
    """Join two definitions into one comparison. Then leave one out, exchange the names, or only change the order."""
    defined = [(m[1] or m[2], s) for s in sources if (m := DEFINITION.fullmatch(s.question))]
    pairs = [(a, b) for a, b in combinations(defined, 2) if not (a[0][2:] in b[0] or b[0][2:] in a[0])]
    for pair in chance.sample(pairs, min(len(pairs), 40)):
        (first, one), (second, other) = pair if chance.random() < 0.5 else pair[::-1]
        question = CONTRAST[language].format(first, second)
        opening = statement(first, one.reference, first)
        reference = f"{opening} {statement(second, other.reference, second)}"
        rest = [(len(opening), len(reference))]
        for a, b in [(one.reference, other.reference), *zip(one.full_answers, other.full_answers, strict=False)]:
            own, swapped = statement(first, a, first), statement(second, a, first)
            original = f"{own} {statement(second, b, second)}"
            answer = f"{swapped} {statement(first, b, second)}"
            whole = [(0, len(answer))]
            faults, allowed = {"interchanged_topics": whole}, {"missed_terms": [(0, len(reference))]}
            yield Edit("swap", question, reference, original, answer, faults, allowed)
            yield Edit("leave out", question, reference, original, own, {"missed_topics": rest}, {"missed_terms": rest})
            yield Edit("reorder", question, reference, original, f"{statement(second, b, second)} {own}")


def statement(name: str, text: str, about: str) -> str:
    """A definition of `about`, said of `name`."""
    bare, new = (re.sub("^an? ", "", topic) for topic in (about, name))
    renamed = re.sub(rf"(?i)\b{bare}", new, text).rstrip(" .")
    return f"{renamed}." if new in renamed[: len(new) + 4] else f"{new}: {renamed}."


def construct(data: Path, language: str, seed: int) -> list[Edit]:
    chance = random.Random(seed)
    sources = [source for name in SETS[language] for source in read_sources(data / name, chance)]
    edits = list(two_topics(sources, language, chance))
    for source in sources:
        edits += dropped_ideas(source, chance)
        edits += foreign_ideas(source, [s for s in sources if s.subject != source.subject], "add", chance)
        same_course = [s for s in sources if s.subject == source.subject and s is not source]
        edits += foreign_ideas(source, same_course, "add from the course", chance)
    return edits
