import pytest

import nuqta
from nuqta import Answer, Question, Reason, ReviewReason

YEAR = ("متى وقعت معركة وادي المخازن؟", "وقعت سنة 1578.")
WHY = ("Why does ice float on water?", "Because ice is less dense than liquid water.")


def test_a_teachers_mark_is_never_changed():
    (mark,) = nuqta.grade([Question("1", *YEAR, 2)], [Answer("a", "1", "1578", 0.3)])
    assert (mark.score, mark.source, mark.needs_review) == (0.3, "teacher", False)


def test_an_equal_answer_gets_the_teachers_mark(grade):
    (mark,) = grade(*YEAR, "سنةَ ١٥٨٠.", marked=[("سنة 1580", 1.3)])
    assert (mark.score, mark.source, mark.reason, mark.needs_review) == (1.3, "model", Reason.SAME_AS_MARKED, False)


def test_an_equal_answer_is_flagged_when_the_teachers_marks_disagree(grade):
    (mark,) = grade(*YEAR, "1580", marked=[("1580", 1), ("1580.", 1), ("١٥٨٠", 0)])
    assert (mark.score, mark.review_reason) == (1, ReviewReason.MARKS_DISAGREE)


def test_one_mark_moves_like_answers_at_once(grade):
    answer = "its molecules are further apart in a lattice"
    (before,) = grade(*WHY, answer)
    (after,) = grade(*WHY, answer, marked=[("the molecules in the lattice are further apart", 2)])
    assert after.expected > before.expected + 0.4


def test_marks_teach_credit_for_near_misses(grade):
    lenient = [("1578", 2), ("1579", 1), ("1575", 1), ("1580", 1), ("1912", 0), ("1200", 0), ("1800", 0)]
    near, far = grade(*YEAR, "1577", "1950", marked=lenient, step=1)
    assert (near.score, far.score) == (1, 0)
    strict = [(text, score if score == 2 else 0) for text, score in lenient]
    assert grade(*YEAR, "1577", marked=strict, step=1)[0].score == 0


def test_marks_on_other_questions_teach_the_teachers_severity():
    partial = [
        ("Why do we have seasons?", "The tilt of the axis changes how much sunlight arrives.", "because of sunlight"),
        ("Why do we sweat?", "Evaporation of sweat removes heat from the skin.", "to deal with heat"),
        ("Why does iron rust?", "It reacts with oxygen and water to form an oxide.", "from water"),
        ("Why do plants need roots?", "Roots take up water and minerals and anchor the plant.", "for minerals"),
        (*WHY, "it has to do with how dense it is"),
    ]
    questions = [Question(str(i), question, reference, 4) for i, (question, reference, _) in enumerate(partial)]

    def last_mark(given):
        answers = [Answer(str(i), str(i), row[2], given if i < 4 else None) for i, row in enumerate(partial)]
        return nuqta.grade(questions, answers)[-1].expected

    assert last_mark(0) < last_mark(None) - 0.3 < last_mark(4) - 0.6


def test_generous_marks_do_not_rescue_a_wrong_year(grade):
    generous = [(f"{opening} سنة 1578", 2) for opening in ("وقعت", "وقعت المعركة", "حدثت", "جرت المعركة")]
    assert grade(*YEAR, "وقعت المعركة سنة 1758", marked=generous)[0].score == 0


MARKED = [("مكناس", 2), ("مدينة مكناس", 2), ("هي مكناس", 2), ("فاس", 0), ("مراكش", 0), ("مدينة الرباط", 0)]


@pytest.mark.parametrize(("answer", "score"), [("كانت بمكناس", 2), ("مدينة طنجة", 0), ("ليست مكناس", 0), ("", 0)])
def test_with_no_reference_it_learns_from_marks_alone(grade, answer, score):
    assert grade("ما عاصمة المولى إسماعيل؟", "", answer, marked=MARKED, step=1)[0].score == score


def test_with_no_reference_a_wrong_year_is_still_wrong(grade):
    marked = [("وقعت المعركة سنة 1578", 2), ("سنة 1578", 2), ("في الصيف", 0)]
    assert grade(YEAR[0], "", "وقعت المعركة سنة 1758", marked=marked)[0].score == 0


def test_with_no_reference_a_few_marks_are_not_trusted(grade):
    (mark,) = grade("ما عاصمة المولى إسماعيل؟", "", "كانت بمكناس", marked=[("فاس", 0)])
    assert mark.score is not None and mark.review_reason is ReviewReason.TOO_FEW_MARKS


def test_a_first_mark_does_not_send_exact_answers_to_review(grade):
    (mark,) = grade(*YEAR, "1578", marked=[("سنة 1580", 0)])
    assert (mark.score, mark.needs_review) == (2, False)
