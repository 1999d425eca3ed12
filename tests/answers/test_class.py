import random

import pytest

import nuqta
from nuqta.formats.exam_tables import read_exam

HEART = ("What does the heart do?", "The heart pumps blood to the organs.")
CAPITAL = ("ما المدينة التي اتخذها المولى إسماعيل عاصمة؟", "اتخذ مدينة مكناس عاصمة.")
HISTORY = ("تحدث عن دولة المرابطين.", "دولة أسسها الصنهاجيون وامتدت إلى الأندلس وعاصمتها مراكش.")


@pytest.mark.parametrize(
    ("exam", "alike"),
    [
        (HEART, ["It pumps blood", "the heart pumps the blood.", "Pumping blood", "it pumps bloood"]),
        (CAPITAL, ["فاس", "مدينة فاس", "اتخذ المولى إسماعيل فاس عاصمة"]),
        (("When did it end?", "1956"), ["1965", "in 1965", "nineteen sixty-five"]),
        (("Name the primary colours.", "Red, yellow and blue"), ["red and blue", "Blue, red"]),
    ],
)
def test_answers_that_say_the_same_thing_share_a_group_and_a_mark(grade, exam, alike):
    assert len({(mark.group, mark.score) for mark in grade(*exam, *alike)}) == 1


@pytest.mark.parametrize(
    ("exam", "one", "other"),
    [
        (HEART, "It pumps 5 litres of blood", "It pumps 6 litres of blood"),
        (HEART, "It pumps 5 litres of blood", "It pumps 5 grams of blood"),
        (HEART, "It pumps blood", "It does not pump blood"),
        (HEART, "It pumps blood to the lungs", "It pumps blood from the lungs"),
        (HEART, "Harvey showed that it pumps blood", "Galen showed that it pumps blood"),
        (HEART, "It makes blood", "It uses blood"),
        (("Why was the treaty valid?", "It had been ratified."), "the king signed it", "the queen signed it"),
        (CAPITAL, "فاس", "الرباط"),
        (CAPITAL, "فاس", "ليست فاس"),
        (HISTORY, "دولة قوية أسسها عمر وامتدت إلى الأندلس", "دولة قوية أسسها عمران وامتدت إلى الأندلس"),
        (("Who won the war?", "Prussia won."), "France beat Spain", "Spain beat France"),
        (
            ("Compare ice and steam.", "Ice is solid. Steam is a gas."),
            "ice is cold, steam hot",
            "steam is cold, ice hot",
        ),
    ],
)
def test_answers_that_differ_in_a_number_a_name_or_a_negation_are_never_grouped(grade, exam, one, other):
    first, second = grade(*exam, one, other)
    assert first.group != second.group


def test_one_mark_serves_its_group(grade):
    alike, other = grade(*HEART, "pumping the blood", "It cleans blood", marked=[("It pumps blood", 1.25)])
    assert (alike.score, alike.reason, alike.needs_review) == (1.25, "same_as_marked", False)
    assert other.reason != "same_as_marked"


def test_a_group_that_the_teacher_marked_two_ways_is_flagged_but_an_equal_answer_is_not(grade):
    marked = [("It pumps blood", 1), ("the heart pumps the blood", 2)]
    alike, equal = grade(*HEART, "pumping blood", "it pumps blood!", marked=marked)
    assert (alike.review_reason, equal.score, equal.needs_review) == ("marks_disagree", 1, False)


def test_the_answers_to_mark_next_are_one_from_each_unmarked_group_with_a_large_doubtful_one_first(grade):
    others = [f"It moves {thing}" for thing in "air food bones water nerves hair heat light sound sugar salt".split()]
    marks = grade(*HEART, *["It cleans blood"] * 8, *others, "", "pumping blood", marked=[("It pumps blood", 2)])
    picked = sorted((mark for mark in marks if mark.mark_next), key=lambda mark: mark.mark_next)
    assert [mark.mark_next for mark in picked] == list(range(1, 11))
    assert picked[0].group == 1 and len({mark.group for mark in picked}) == 10
    assert not marks[-1].mark_next and not marks[-2].mark_next


def test_row_order_changes_no_group_pick_or_comment(examples):
    questions, answers = read_exam(examples / "questions.csv", examples / "answers.csv")
    shuffled = random.Random(0).sample(answers, len(answers))
    assert set(nuqta.grade(questions, answers)) == set(nuqta.grade(questions, shuffled))


def test_the_class_report_counts_missed_ideas_and_common_wrong_answers():
    questions = [nuqta.Question("1", "Name the primary colours.", "Red, yellow and blue.", 3)]
    texts = ["red, yellow, blue", "red and blue", "green", "Green.", "it is green", "pink", "", "no idea"]
    answers = [nuqta.Answer(f"a{number}", "1", text) for number, text in enumerate(texts)]
    (report,) = nuqta.class_report(questions, answers, nuqta.grade(questions, answers))
    assert [(idea.text, idea.missed) for idea in report.ideas] == [("yellow", 7), ("Red", 6), ("blue", 6)]
    assert [group.answer_ids for group in report.wrong_answers] == [("a2", "a3", "a4"), ("a5",)]
    assert (report.answers, report.unanswered, len(report.mark_next)) == (8, 2, 4)


def test_the_class_report_refuses_the_marks_of_other_answers():
    questions = [nuqta.Question("1", "2 + 2", "4", 1)]
    with pytest.raises(nuqta.InputError, match="not those of these answers"):
        nuqta.class_report(questions, [nuqta.Answer("a", "1", "4")], [])
