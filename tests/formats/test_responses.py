import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheets import CAPITAL, CODES, NAMES, TREATY, as_csv, as_xlsx, google_quiz

from nuqta import InputError, Question
from nuqta.formats.exam_tables import read_exam
from nuqta.formats.people import Directory, Likeness, Person, Role, identity_role

QUESTIONS = [Question("1", TREATY, "1912", 2), Question("2", CAPITAL, "مكناس", 2)]
PAPERS = [(NAMES[0], CODES[0], "سنة 1912", "مكناس"), (NAMES[1], CODES[1], "1912", "")]
TEXTS = ["سنة 1912", "مكناس", "1912", ""]


@pytest.fixture
def read(tmp_path):
    def run(content, questions=QUESTIONS, **options):
        (tmp_path / "export.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        run.notes = []
        return read_exam(questions, tmp_path / "export.csv", tell=run.notes.append, **options)[1]

    return run


def microsoft(first, points, feedback):
    header = [*first, *(part + q for q in (TREATY, CAPITAL) for part in ("", f"{points} - ", f"{feedback} - "))]
    start = ["1/4/27 10:00", "1/4/27 10:09"]
    return as_xlsx(
        [
            header,
            [1, *start, "a@school.test", NAMES[0], 2, "", TEXTS[0], 0, "", TEXTS[1], 2, ""],
            [2, *start, "anonymous", NAMES[1], 2, "", 1912, 2, "", "", 0, ""],
        ]
    )


def moodle(first, question, response, right, second_question=CAPITAL):
    header = [*first, *(f"{part} {n}" for n in (1, 2) for part in (question, response, right))]
    return as_csv(
        [
            header,
            [
                "الأول",
                "التلميذ",
                "a@school.test",
                "Finished",
                "10,00",
                TREATY,
                TEXTS[0],
                "1912",
                CAPITAL,
                TEXTS[1],
                "مكناس",
            ],
            [
                "الثانية",
                "التلميذة",
                "b@school.test",
                "Finished",
                "10,00",
                TREATY,
                "1912",
                "1912",
                second_question,
                "-",
                "مكناس",
            ],
            ["الثالث", "التلميذ", "c@school.test", *"-" * 8],
        ]
    )


def zipped(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("Form.csv", text)
    return data.getvalue()


MOODLE = ["Last name", "First name", "Email address", "State", "Grade/20.00"], "Question", "Response", "Right answer"
EXPORTS = {
    "google": google_quiz(*PAPERS),
    "google, zipped": zipped(google_quiz(*PAPERS)),
    "google, arabic": google_quiz(*PAPERS).replace("Horodateur", "طابع زمني").replace("[Score]", "[النتيجة]"),
    "microsoft": microsoft(
        ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Quiz feedback"], "Points", "Feedback"
    ),
    "microsoft, french": microsoft(
        ["ID", "Heure de début", "Heure de fin", "Adresse de messagerie", "Nom", "Total des points", ""],
        "Points",
        "Commentaires",
    ),
    "moodle": moodle(*MOODLE),
    "moodle, french": moodle(
        ["Nom de famille", "Prénom", "Adresse de courriel", "État", "Note/20,00"],
        "Question",
        "Réponse",
        "Réponse correcte",
    ),
    "own, saved by Excel": as_csv(
        [
            ["فرض محروس, 1"],
            [],
            ["الاسم الكامل", f"2) {CAPITAL} (2 ن)", f"س1: {TREATY}"],
            [NAMES[0], *TEXTS[1::-1]],
            [NAMES[1], "", "1912"],
        ],
        ";",
    ).encode("cp1256"),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_export_gives_each_pupil_s_answers_and_no_marks(read, name):
    answers = read(EXPORTS[name])
    assert [(a.question_id, a.answer, a.score) for a in answers] == [*zip("1212", TEXTS, [None] * 4, strict=True)]
    assert [set(name.split()) <= set(a.pupil.split()) for a, name in zip(answers[::2], NAMES, strict=False)] == [
        True
    ] * 2
    assert ["set aside" in note for note in read.notes] == [True] * name.startswith(("google", "microsoft"))


@pytest.mark.parametrize("name", ["google", "google, arabic", "microsoft"])
def test_marks_are_kept_when_they_are_the_teacher_s(read, name):
    assert [answer.score for answer in read(EXPORTS[name], keep_marks=True)] == [0, 2, 2, 0]


def test_unmarked_is_not_zero_and_another_maximum_is_refused(read):
    assert read(google_quiz(*PAPERS).replace("0.00 / 2", "-- / 2"), keep_marks=True)[0].score is None
    with pytest.raises(InputError, match=r"row 2: .* is not out of this question's maximum of 2"):
        read(google_quiz(*PAPERS).replace("/ 2", "/ 3"), keep_marks=True)


def test_second_submission_is_graded_apart_and_told(read):
    answers = read(google_quiz(*PAPERS, (NAMES[0], CODES[0].lower(), "1921", "")))
    assert len({answer.pupil for answer in answers}) == 3
    assert "rows 2, 4" in read.notes[0]


def test_columns_that_nearly_match_or_have_only_a_number_are_told(read):
    answers = read(
        as_csv([["Name", "Response 2", TREATY.replace("الحماية", "الحمايه ب"), "Age?"], ["X", "b", "a", "15"]])
    )
    assert [answer.answer for answer in answers] == ["a", "b"]
    assert len(read.notes) == 3


def test_questions_that_differ_in_a_sign_or_number_are_not_mixed_up(read):
    asked = [Question(text, f"Combien font {text} ?", "", 1) for text in ("1.5 + 3", "15 + 3", "15 - 3")]
    header = [question.question for question in reversed(asked)]
    assert [answer.answer for answer in read(as_csv([header, "cba"]), asked)] == list("abc")
    with pytest.raises(InputError, match=r"no column is headed with question 1.5"):
        read(as_csv([[*header[:2], "Combien font 1.6 + 3 ?"], "cba"]), asked)


def test_moodle_s_random_questions_are_refused(read):
    with pytest.raises(InputError, match="different questions for different pupils"):
        read(moodle(*MOODLE, second_question="سؤال آخر"))


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")))
def test_any_answer_comes_through_an_export_unchanged(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "export.csv"
    path.write_bytes(google_quiz((NAMES[0], CODES[0], text, "x")).encode())
    assert read_exam(QUESTIONS, path)[1][0].answer == text


@pytest.mark.parametrize(
    ("header", "role"),
    [
        ("الاسم والنسب", Role.NAME),
        ("What is your full name?", Role.NAME),
        ("رقم مسار", Role.CODE),
        ("Numéro d’identification", Role.CODE),
        ("عنوان البريد الإلكتروني", Role.EMAIL),
        ("Name the longest river", None),
        ("ما اسم مؤسس فاس؟", None),
        ("ID", None),
    ],
)
def test_header_tells_who_the_pupil_is(header, role):
    assert identity_role(header) is role


@pytest.mark.parametrize(
    ("person", "likeness", "places"),
    [
        (Person(NAMES[0], "z ١٠٠٠٠٠٠٠٢"), Likeness.CODE, [1]),
        (Person("الاول  التلميذ"), Likeness.NAME, [0]),
        (Person("", email="B@school.test"), Likeness.EMAIL, [1]),
        (Person("التلميد الأول"), Likeness.NEAR, [0]),
        (Person(NAMES[0], "Z999"), Likeness.NEAR, [0]),
        (Person("Twin"), Likeness.NEAR, [2, 3]),
        (Person("Someone else"), Likeness.NONE, []),
        (Person(), Likeness.NONE, []),
    ],
)
def test_pupil_is_found_by_code_before_name(person, likeness, places):
    listed = [Person(NAMES[0], CODES[0]), Person(NAMES[1], CODES[1], "b@school.test"), Person("Twin"), Person("Twin")]
    assert Directory(listed).find(person) == (likeness, places)
