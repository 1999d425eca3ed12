import pytest

import nuqta
from nuqta import Answer, Question


def marks(question, *texts):
    graded = nuqta.grade([question], [Answer(str(at), "1", text) for at, text in enumerate(texts)])
    return [None if mark.needs_review else mark.score for mark in graded]


def test_choice_is_right_or_wrong_even_by_a_vowel():
    question = Question("1", "أي الأفعال مبني للمجهول؟", "كُتِبَ", 2, choices=("كَتَبَ", "كُتِبَ", "يكتب"))
    assert marks(question, "كُتِبَ ", "كَتَبَ", "يكتب.", "", "كتب", "آخر") == [2, 0, 0, 0, None, None]


def test_true_is_true_in_any_site_language():
    assert marks(Question("1", "الرباط عاصمة.", "صحيح", 1, choices=("صحيح", "خطأ")), "Vrai", "False") == [1, 0]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("3.14159", 2),
        ("environ ٣٫١٤١", 2),
        ("3,15", 2),
        ("3.2", 0),
        ("-3.14", 0),
        ("3.14 ou 3.2", None),
        ("pas 3.14", None),
    ],
)
def test_number_in_a_range_earns_the_points(text, score):
    assert marks(Question("1", "Que vaut pi ?", "3,14..3,15", 2), text) == [score]


def test_teacher_s_mark_stands_and_passes_to_equal_answers():
    answers = [Answer("a", "1", "3.2", 1), Answer("b", "1", "٣٫٢")]
    own, other = nuqta.grade([Question("1", "What is pi?", "3.14..3.15", 2)], answers)
    assert (own.source, own.score, other.source, other.score, other.group) == ("teacher", 1, "model", 1, own.group)
    assert "3.14" in other.comment and "3.14" not in other.hint
