"""Adding diacritics to a teacher's text. Pupils have no way in, since it would answer a vowelling question."""

from sqlalchemy.orm import Session

from nuqta.classroom import checks
from nuqta.formats.values import LONGEST
from nuqta.tashkeel.diacritizer import VowelledPiece
from nuqta.tashkeel.shipped import load_diacritizer


def diacritize(db: Session, teacher_id: int, *, text: str, case_endings: bool, only_sure: bool) -> list[VowelledPiece]:
    text = checks.text(text, "passage", LONGEST["question"])
    return load_diacritizer().pieces(text, case_endings=case_endings, only_sure=only_sure)
