"""Which columns say who a pupil is, and finding a row's pupil in a list: by code, then e-mail, then name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from rapidfuzz import fuzz, process

from nuqta.formats.tables import Row
from nuqta.formats.values import bounded
from nuqta.text.normalize import clean, fold

_LEAST_LIKENESS = 75
_MOST_CANDIDATES = 3


class Role(StrEnum):
    """What a column holds."""

    NAME = "name"  # or a part of it
    CODE = "code"
    EMAIL = "email"
    TIME = "time"
    ANSWER = "answer"
    IGNORED = "ignored"


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(clean(text).text))


def _vocabulary(words: str) -> frozenset[str]:
    return frozenset(words_of(words))


# A header has a role if it has one of that role's words, and no words but these.
_FILLERS = _vocabulary(
    "your my what is the of and enter write type please full first last family given student pupil s learner address "
    "votre vos ton quel est de du d l le la et famille complet élève étudiant apprenant adresse entrez écris écrivez "
    "ما هو اكتب أدخل و الكامل الشخصي العائلي الأول الأخير العائلة التلميذ التلميذة الطالب المتعلم ة عنوان "
    "personal personnel électronique e الإلكتروني user utilisateur المستخدم number numéro n رقم رقمك id school"
)
_ROLE_WORDS = {
    Role.EMAIL: _vocabulary("email mail courriel messagerie البريد بريدك إيميل"),
    Role.CODE: _vocabulary("code massar cne matricule identification identifiant username مسار رمز الرمز رمزك المعرف"),
    Role.NAME: _vocabulary("name names surname nom noms prénom prénoms اسم الاسم اسمك النسب والنسب نسبك اللقب واللقب"),
}
_WHOLE_HEADERS = {
    tuple(words_of(header)): role
    for role, headers in {
        Role.NAME: "pupil, student, élève, étudiant, التلميذ, الطالب, التلميذ(ة)",
        Role.CODE: "ID number, student ID, pupil ID, student number, user name, nom d'utilisateur, رقم التلميذ, "
        "اسم المستخدم, numéro de l'élève",
    }.items()
    for header in headers.split(",")
}


def identity_role(header: str) -> Role | None:
    words = words_of(header[:200])
    found = [role for role, own in _ROLE_WORDS.items() if own.intersection(words)]
    is_plain = _FILLERS.union(*_ROLE_WORDS.values()).issuperset(words)
    return _WHOLE_HEADERS.get(tuple(words)) or (found[0] if found and is_plain else None)


@dataclass(frozen=True)
class Person:
    name: str = ""
    code: str = ""  # the school's, such as Massar's
    email: str = ""

    @cached_property
    def keys(self) -> tuple[str, str, str]:
        """Of the code, the e-mail and the name. A name's words may come in any order, and عبد الله is عبدالله."""
        name = re.sub(r"\b(عبد|ابو|بن|el|al|ben) ", r"\1", " ".join(words_of(self.name)))
        return "".join(words_of(self.code)), self.email.casefold(), " ".join(sorted(name.split()))

    @property
    def key(self) -> str:
        """Equal for two rows by one pupil."""
        return next(filter(None, self.keys), "")

    @property
    def label(self) -> str:
        return self.name or self.code or self.email


def person_in(row: Row, columns: Iterable[tuple[str, Role]]) -> Person:
    """The last code or e-mail is the one that the pupil typed. A user name may be an e-mail."""
    found: dict[Role, list[str]] = defaultdict(list)
    for column, role in columns:
        text = " ".join(bounded(row, column, "pupil").split()) if role in _ROLE_WORDS else ""
        if text and words_of(text) not in ([], ["anonymous"], ["anonyme"], ["مجهول"]):
            found[Role.EMAIL if role is Role.CODE and "@" in text else role].append(text)
    names: list[str] = []
    for name in found[Role.NAME]:  # a form may have an account's full name, and ask for it too
        if not any(" " in other and set(words_of(name)) <= set(words_of(other)) for other in names):
            names.append(name)
    return Person(" ".join(names), *(clean(("", *found[role])[-1]).text for role in (Role.CODE, Role.EMAIL)))


class Likeness(StrEnum):
    CODE = "code"
    EMAIL = "email"
    NAME = "name"
    NEAR = "near"  # for the teacher to settle
    NONE = "none"


class Directory:
    def __init__(self, people: Sequence[Person], other_codes: Sequence[str] = ()) -> None:
        """`other_codes` run in parallel with `people`."""
        self._people, self._names = people, [person.keys[2] for person in people]
        self._places: dict[tuple[int, str], list[int]] = defaultdict(list)
        for place, person in enumerate(people):
            for key in {*enumerate(person.keys), *((0, code) for code in other_codes[place : place + 1])}:
                self._places[key].append(place)

    def find(self, person: Person) -> tuple[Likeness, list[int]]:
        """One place for a sure match; else the nearest names' places."""
        for (kind, key), likeness in zip(enumerate(person.keys), Likeness, strict=False):
            places = self._places.get((kind, key), []) if key else []
            # A namesake has another code.
            if len(places) == 1 and not (kind and person.code and self._people[places[0]].code):
                return likeness, places
            if places:
                return Likeness.NEAR, places
        near = process.extract(
            person.keys[2], self._names, scorer=fuzz.token_ratio, score_cutoff=_LEAST_LIKENESS, limit=_MOST_CANDIDATES
        )
        return (Likeness.NEAR, [place for *_, place in near]) if near and person.keys[2] else (Likeness.NONE, [])
