"""Tables with one row for each pupil: Google Forms, Microsoft Forms, Moodle's responses report, or a teacher's own."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from nuqta.formats import values
from nuqta.formats.files import Note, NoteKind
from nuqta.formats.headers import Column, wording_key
from nuqta.formats.people import Person, Role, identity_role, person_in
from nuqta.formats.tables import Row, Table, Tables, header_key
from nuqta.text.normalize import clean


def _keys(headers: str) -> frozenset[str]:
    return frozenset(map(header_key, headers.split(",")))


_TIMES = _keys(
    "Timestamp, Horodateur, Horodatage, طابع زمني, الطابع الزمني, Completion time, Heure de fin, "
    "Completed, Terminé, وقت الإكمال"
)
_STATES = _keys("State, Status, État, Statut, الحالة")
_BOOKKEEPING = _STATES | _keys(
    "Total score, Score total, Score, Total, Total points, Total des points, Quiz feedback, ID, N°, No, Start time, "
    "Heure de début, Last modified time, Heure de la dernière modification, Grade posted time, Started on, Started, "
    "Commencé le, Commencé, Time taken, Duration, Temps utilisé, Durée, "
    "Institution, Department, Département, Class, Classe, "
    "Group, Groups, Groupe, Date, Note, Commentaires sur le questionnaire, Commentaires du questionnaire, "
    "النتيجة, النتيجة الإجمالية, مجموع النقاط, إجمالي النقاط, المجموع, النقطة, وقت البدء, القسم, الفصل, الرقم, "
    "الرقم الترتيبي, رقم الترتيب, تاريخ الازدياد, Date de naissance"
)
_MOODLE_TOTAL = re.compile(r"(?:grade|note|الدرجه)\d+")
_MOODLE_PARTS = {
    part: re.compile(f"(?:{'|'.join(_keys(headers))})(\\d+)")
    for part, headers in {
        "question": "Question, السؤال",
        "response": "Response, Réponse, الاستجابة, الإجابة",
        "reference": "Right answer, Réponse correcte, Bonne réponse, الإجابة الصحيحة",
    }.items()
}
# "Q [Score]" and "Points - Q", in any language.
_COMPANION = re.compile(r"(?s)(.+)\[[^\[\]]{1,30}\]|[^-–]{1,30}\s[-–]\s(.+)")
_FEEDBACK_WORDS = re.compile("feedback|comment|retour|ملاحظ|تعليق")
_UNMARKED = re.compile(r"\s*(?:-+\s*(?:/.*)?|.*/\s*0\s*)?", re.DOTALL)


@dataclass
class Responses:
    name: str
    columns: list[Column]
    rows: list[Row]
    notes: list[Note] = field(default_factory=list)

    def person(self, row: Row) -> Person:
        return person_in(row, ((column.label, column.role) for column in self.columns))

    def time(self, row: Row) -> str:
        return next((str(row.cells.get(column.label, "")) for column in self.columns if column.role is Role.TIME), "")

    def answer(self, row: Row, column: Column) -> str:
        text = values.bounded(row, column.label, "answer")
        return "" if column.number and text.strip() == "-" else text

    def mark(self, row: Row, column: Column, maximum: float) -> float | None:
        if not column.marks or _UNMARKED.fullmatch(str(row.cells.get(column.marks, ""))):
            return None
        return values.score(row, column.marks, maximum)

    def fingerprints(self) -> list[str]:
        """The same for a row in a later export of the same form, whatever its marks and format."""
        labels = [column.label for column in self.columns if column.role not in (Role.IGNORED, Role.TIME)]
        seen, prints = Counter[str](), []
        for row in self.rows:
            seen[cells := json.dumps([str(row.cells.get(label, "")).split() for label in labels])] += 1
            prints.append(hashlib.sha256(f"{seen[cells]}{cells}".encode()).hexdigest()[:32])
        return prints


def find_responses(tables: Tables, questions: Collection[str] = ()) -> Table:
    """Its header names a pupil, a time or one of the questions. Failing that, it is the first row of several cells."""
    asked = set(map(wording_key, questions))

    def fit(cells: Sequence[str]) -> tuple[int, ...]:
        filled = [cell for cell in cells if cell.strip()]
        known = sum(_role(cell) is not Role.ANSWER or wording_key(cell) in asked for cell in filled)
        return len(filled) > 1, known, min(len(filled), 3)

    return tables.best(fit)


def _role(header: str) -> Role:
    key = header_key(header)
    if not header.strip() or key in _BOOKKEEPING or _MOODLE_TOTAL.fullmatch(key):
        return Role.IGNORED
    return Role.TIME if key in _TIMES else identity_role(header) or Role.ANSWER


def read_responses(table: Table) -> Responses:
    columns = [
        Column(header.strip(), f'column {place} "{" ".join(header.split())[:40]}"', _role(header), header.strip())
        for place, header in enumerate(table.header, 1)
    ]
    responses = Responses(table.name, columns, list(table.rows([column.label for column in columns])))
    _pair_companions(responses)
    _pair_moodle(responses)
    labels = [column.label for column in columns if column.role not in (Role.IGNORED, Role.TIME)]
    responses.rows = [row for row in responses.rows if any(str(row.cells.get(label, "")).strip() for label in labels)]
    return responses


def _pair_companions(responses: Responses) -> None:
    """A quiz gives each question a column of marks and one of feedback."""
    keys = [wording_key(column.header) for column in responses.columns]
    for place, column in enumerate(responses.columns):
        named = _COMPANION.fullmatch(column.header)
        key = named and wording_key(named[1] or named[2])
        owners = [at for at, other in enumerate(keys) if other and other == key and at != place]
        if not owners:
            continue
        owner = responses.columns[
            max((at for at in owners if at < place), default=owners[0])
        ]  # a text may be asked twice
        column.role, column.question = Role.IGNORED, ""
        cells = [str(row.cells.get(column.label, "")) for row in responses.rows]
        given = [cell for cell in cells if not _UNMARKED.fullmatch(cell)]
        kind = header_key(column.header.replace(owner.header, ""))
        if not owner.marks and not _FEEDBACK_WORDS.search(kind) and any(map(str.strip, cells)):
            tops = {values.number_in(cell.partition("/")[2]) for cell in cells} - {None, 0}
            owner.marks, owner.max_score = column.label if given else None, tops.pop() if len(tops) == 1 else None


def _pair_moodle(responses: Responses) -> None:
    parts = {
        (part, found[1]): column
        for column in responses.columns
        for part, pattern in _MOODLE_PARTS.items()
        if (found := pattern.fullmatch(header_key(column.header)))
    }
    answers = {number: column for (part, number), column in parts.items() if part == "response"}
    states = [column.label for column in responses.columns if answers and header_key(column.header) in _STATES]
    # Moodle can list those who never began, and ends with a row of averages.
    responses.rows = [row for row in responses.rows if all(str(row.cells.get(s, "")).strip(" -") for s in states)]
    for number, column in answers.items():
        column.number, column.question = number, ""
        for part in "question", "reference":
            if other := parts.get((part, number)):
                other.role, other.question = Role.IGNORED, ""
                texts = [
                    text for row in responses.rows if (text := str(row.cells.get(other.label, "")).strip()).strip("-")
                ]
                setattr(column, part, texts[0] if texts else "")
                # A choice question is listed with its choices, in each pupil's own order.
                if (
                    part == "question"
                    and len({tuple(sorted(re.findall(r"\w+", clean(t).text))) for t in set(texts)}) > 1
                ):
                    column.role, column.question = Role.IGNORED, ""
                    responses.notes.append(Note(kind=NoteKind.QUESTION_VARIES, subject=column.header))
