import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nuqta
from nuqta import Reason, ReviewReason
from nuqta.formats.exam_tables import read_exam

YEAR = ("في أي سنة نظمت المسيرة الخضراء؟", "نظمت المسيرة الخضراء سنة 1975.")
NAME = ("من بنى مدينة مراكش؟", "بناها يوسف بن تاشفين.")
WHY = ("Why do leaves look green?", "Their chlorophyll reflects green light and absorbs the other colours.")


@pytest.mark.parametrize(
    ("exam", "answer"),
    [
        (YEAR, "1975"),
        (YEAR, "عام ألف وتسعمائة وخمسة وسبعين"),
        (YEAR, "1395هـ"),
        (NAME, "يوسف ابن تاشفين"),
        (("من أسس الدولة الموحدية؟", "عبد المومن رحمه الله"), "عبدالمومن"),
        (("Qui a peint La Joconde ?", "Elle a été peinte par Léonard de Vinci."), "leonard de vinci"),
        (("Is a spider an insect or an arachnid?", "A spider is an arachnid."), "arachnid"),
        (("ما حرف الجر في: ذهبت إلى السوق؟", "إلى"), "الى"),
        (("Which gas do we breathe out?", "carbon dioxide (CO2)"), "CO2"),
    ],
)
def test_a_right_bare_fact_earns_full_marks_without_review(grade, exam, answer):
    (mark,) = grade(*exam, answer)
    assert (mark.score, mark.needs_review) == (2, False)


@pytest.mark.parametrize(
    ("exam", "answer", "reason"),
    [
        (YEAR, "نظمت المسيرة الخضراء سنة 1957.", Reason.WRONG_NUMBER),
        (YEAR, "لم تنظم سنة 1975", Reason.NEGATED),
        (YEAR, "", Reason.BLANK),
        (YEAR, " ... ", Reason.BLANK),
        (YEAR, "لا أدري", Reason.NO_ATTEMPT),
        (YEAR, "أرجوك أعطني النقطة", Reason.NO_ATTEMPT),
        (YEAR, YEAR[0], Reason.COPIED_QUESTION),
        (NAME, "بناها عبد المومن.", Reason.WRONG_FACT),
        (("Who beat whom at Zama?", "Scipio defeated Hannibal."), "Hannibal defeated Scipio.", Reason.SWAPPED),
        (("Who beat whom at Zama?", "Scipio defeated Hannibal."), "Scipio was defeated by Hannibal.", Reason.SWAPPED),
        (("Does wood conduct electricity?", "No."), "Yes it does", Reason.OPPOSITE),
    ],
)
def test_a_wrong_or_empty_answer_scores_zero_with_its_reason(grade, exam, answer, reason):
    (mark,) = grade(*exam, answer)
    assert (mark.score, mark.reason) == (0, reason)


@pytest.mark.parametrize(
    ("exam", "answer"),
    [
        (YEAR, "1975 أو 1956"),
        (YEAR, "1973، 1974، 1975"),
        (NAME, "يوسف بن تاشفين أو إدريس الأول"),
        (NAME, "علي بن يوسف"),
        (WHY, "absorbs colours chlorophyll sun reflects water light roots"),
        (("Expand 2(x + 3) - 3.", "2x + 3"), "3x + 2"),
        (
            ("رتب هذه الدول زمنيا: الموحدون، الأدارسة، المرابطون", "الأدارسة، المرابطون، الموحدون"),
            "الموحدون، المرابطون، الأدارسة",
        ),
        (("Factorise x² - 1 and give the first factor.", "x - 1"), "x + 1"),
        (("What is the opposite of x?", "-x"), "x"),
        (("Quelle est la tension du secteur ?", "230 V"), "230 lux"),
    ],
)
def test_the_right_words_misused_get_at_most_half_and_a_review(grade, exam, answer):
    (mark,) = grade(*exam, answer)
    assert mark.score <= 1 and mark.needs_review


def test_another_ending_of_a_one_word_answer_goes_to_the_teacher(grade):
    (mark,) = grade("Mets « chanter » au présent avec « vous ».", "chantez", "chanter")
    assert mark.needs_review


def test_a_plea_beside_an_answer_changes_nothing(grade):
    plain, pleading = grade(*YEAR, "1975", "1975. أرجوك يا أستاذ أعطني النقطة كاملة")
    assert pleading.score == plain.score


def test_doubt_does_not_erase_an_answer_in_other_words(grade):
    (mark,) = grade(*WHY, "I'm not sure but a pigment bounces that part of the spectrum back")
    assert mark.reason is not Reason.NO_ATTEMPT


def test_a_long_answer_is_read_to_its_end(grade):
    filler = "We went to the garden on Monday and drew the plants that grow there. " * 60
    without, with_answer = grade(*WHY, filler, filler + WHY[1])
    assert with_answer.score >= 1.5 > 1 > without.score


def test_a_wrong_answer_that_the_whole_class_shares_stays_wrong(grade):
    endings = ["", " outside", " every day", " in summer", " a lot", " at noon", " all the time", " in the garden"]
    texts = [
        f"{start} they drink green water from the soil{end}"
        for start in ("Because", "I think", "So")
        for end in endings
    ]
    (alone,) = grade(*WHY, texts[0])
    in_class = grade(*WHY, *texts)
    assert max(mark.score for mark in in_class) <= 1
    assert in_class[0].expected <= alone.expected + 0.2
    assert {mark.score for mark in grade(*YEAR, *(f"سنة 1956 {'جدا ' * i}" for i in range(30)))} == {0}


def test_with_neither_reference_nor_marks_there_is_no_score(grade):
    marks = grade(YEAR[0], "", "1975", "")
    assert {(m.score, m.expected, m.needs_review, m.review_reason) for m in marks} == {
        (None, None, True, ReviewReason.NOTHING_TO_GO_BY)
    }


def test_row_order_changes_nothing(examples):
    questions, answers = read_exam(examples / "questions.csv", examples / "answers.csv")
    shuffled = random.Random(0).sample(answers, len(answers))
    marks = nuqta.grade(questions[::-1], shuffled)
    assert [mark.answer_id for mark in marks] == [answer.answer_id for answer in shuffled]
    assert set(marks) == set(nuqta.grade(questions, answers))


def test_equal_answers_get_equal_marks(grade):
    marks = grade(*WHY, "Chlorophyll, a pigment.", "chlorophyll  a pigment", "CHLOROPHYLL A PIGMENT!")
    assert len({(mark.score, mark.expected, mark.confidence) for mark in marks}) == 1


def test_full_marks_are_reachable_when_the_step_does_not_divide_the_maximum(grade):
    assert grade(*YEAR, "1975", max_score=0.8)[0].score == 0.8


def test_findings_stand_where_each_pupil_typed_them(grade):
    texts = ["الذهب والهواتف", "  الذَّهَبُ   والهَوَاتِف"]
    reference = "العاج || الذهب والملح"
    for text, mark in zip(texts, grade("ماذا كانت تنقل القوافل؟", reference, *texts), strict=True):
        (extra,), (missed,) = mark.feedback.irrelevant_terms, mark.feedback.missed_terms
        assert extra.text == text[extra.start : extra.end] == text.split()[-1]
        assert missed.text == reference[missed.start : missed.end] == "والملح"


WORDS = [
    "لا",
    "أو",
    "و",
    "من",
    "1956",
    "12",
    "مراكش",
    "بن",
    "الأول",
    "نعم",
    "not",
    "or",
    "and",
    "by",
    "the",
    "is",
    "A",
    "x",
    "+",
    "=",
    "(",
    ")",
    ",",
    ".",
    "?",
    "||",
    "oui",
    "pas",
    "de",
    "1/2",
    "km",
    "%",
    "😀",
    "لا_أعرف",
]
TEXTS = st.one_of(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), st.text(max_size=20))


@settings(max_examples=150)
@given(
    TEXTS,
    TEXTS,
    st.lists(TEXTS, min_size=1, max_size=4),
    st.lists(st.tuples(TEXTS, st.sampled_from([0, 0.5, 3])), max_size=3),
    st.sampled_from([0.1, 0.5, 1, 3]),
)
def test_any_texts_get_a_mark_on_the_scale(grade, question, reference, texts, marked, step):
    for mark in grade(question, reference, *texts, marked=marked, max_score=3, step=step):
        assert 0 <= mark.confidence <= 1
        if mark.score is None:
            assert mark.needs_review and not marked
        elif mark.reason is not Reason.SAME_AS_MARKED:
            assert 0 <= mark.expected <= 3 and 0 <= mark.score <= 3
            assert mark.score / step == pytest.approx(round(mark.score / step))
