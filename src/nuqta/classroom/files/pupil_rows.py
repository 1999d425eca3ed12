"""Which pupil each row of a file is: Nuqta's advice, and the teacher's choice."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from nuqta.classroom import checks, owned
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.tables import Pupil
from nuqta.formats.people import Directory, Likeness, Person


class Advice(StrEnum):
    PUPIL = "pupil"  # the first candidate
    NEW = "new"
    LEAVE_OUT = "leave_out"
    ASK = "ask"


@dataclass(kw_only=True)
class FileRow:
    number: int
    name: str
    code: str  # or e-mail
    detail: str = ""
    likeness: Likeness
    candidates: list[int]
    advice: Advice
    is_imported: bool = False
    repeats: int | None = None  # the first of the rows by this pupil, where there are several


@dataclass(kw_only=True)
class Candidate:
    id: int
    name: str
    code: str  # the school's
    class_name: str


@dataclass(kw_only=True)
class RowChoice:
    """A row that has none is left out."""

    number: int
    pupil_id: int | None = None  # None for a new pupil


def person_of(pupil: Pupil) -> Person:
    return Person(pupil.name, pupil.school_code, pupil.email)


def candidates_of(pupils: Sequence[Pupil]) -> list[Candidate]:
    return [Candidate(id=p.id, name=p.name, code=p.school_code, class_name=p.school_class.name) for p in pupils]


def advise(
    people: Mapping[int, Person],
    pupils: Sequence[Pupil],
    if_unknown: Advice,
    imported: Mapping[int, Pupil] | None = None,
) -> list[FileRow]:
    """`people` are by row, and so are the pupils whom rows were `imported` for before."""
    directory = Directory(list(map(person_of, pupils)), [pupil.code for pupil in pupils])
    rows, by_pupil = [], defaultdict[Hashable, list[FileRow]](list)
    for number, person in people.items():
        likeness, places = directory.find(person)
        advice = {Likeness.NEAR: Advice.ASK, Likeness.NONE: if_unknown}.get(likeness, Advice.PUPIL)
        row = FileRow(
            number=number,
            name=person.name,
            code=person.code or person.email,
            likeness=likeness,
            candidates=[pupils[place].id for place in places],
            advice=advice,
        )
        if imported and number in imported:
            row.candidates, row.advice, row.is_imported = [imported[number].id], Advice.PUPIL, True
        by_pupil[row.candidates[0] if row.advice is Advice.PUPIL else person.key or (number,)].append(row)
        rows.append(row)
    for same in by_pupil.values():
        is_settled = any(row.is_imported for row in same)
        for row in same if len(same) > 1 else ():
            row.repeats = same[0].number
            row.advice = row.advice if row.is_imported else Advice.LEAVE_OUT if is_settled else Advice.ASK
    return rows


def chosen(choices: Sequence[RowChoice], numbers: Collection[int], pupils: Sequence[Pupil]) -> dict[int, Pupil | None]:
    """By row, in the file's order."""
    checks.count(choices, "pupils", len(numbers))
    by_id, taken = {pupil.id: pupil for pupil in pupils}, [c.pupil_id for c in choices if c.pupil_id is not None]
    if len(taken) > len(set(taken)):
        raise RefusalError(Cause.TWO_ROWS)
    if not all(choice.number in numbers for choice in choices):
        raise RefusalError(Cause.NOT_FOUND)
    ordered = sorted(choices, key=lambda choice: choice.number)
    return {c.number: None if c.pupil_id is None else owned.found(by_id.get(c.pupil_id)) for c in ordered}
