"""Question banks: a table, GIFT or Moodle XML."""

from nuqta.formats.banks.entries import Bank, Entry
from nuqta.formats.files import Fault, File, FileError
from nuqta.formats.question_rows import QUESTIONS, by_id, question_in
from nuqta.formats.tables import Tables
from nuqta.formats.workbooks import is_workbook


def read_bank(file: File) -> Bank:
    """A .txt file is GIFT unless it has a table's header."""
    if not file.data.strip():
        raise FileError(Fault.UNREADABLE, f"{file.name} is empty.")
    if file.ending == ".xml":
        from nuqta.formats.banks.moodle_xml import read_moodle_xml

        return read_moodle_xml(file)
    if file.ending == ".gift" or (file.ending == ".txt" and not _is_table(file)):
        from nuqta.formats.banks.gift import read_gift

        return read_gift(file)
    rows = Tables(file).best(QUESTIONS.fit).named_rows(QUESTIONS)
    return Bank([Entry(question_in(row)) for row in by_id(rows, "question_id")])


def _is_table(file: File) -> bool:
    return is_workbook(file) or len(QUESTIONS.missing(Tables(file).best(QUESTIONS.fit).header)) < 2
