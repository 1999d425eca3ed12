import pytest

import nuqta


@pytest.mark.parametrize(
    ("question", "reference", "answer", "comment"),
    [
        ("متى استقل المغرب؟", "1956", "1965", "ليست هذه الإجابة المطلوبة بعد. كتبت «1965»، والصواب «1956»."),
        (
            "Quels gaz composent l'air ?",
            "L'azote et l'oxygène.",
            "azote",
            "Tu as une partie de la réponse. Pour la compléter, ajoute «\u00a0oxygène\u00a0».",
        ),
        (
            "Who wrote Hamlet?",
            "Shakespeare",
            "shakespeare",
            "Well done, your answer is right. You saw what matters: “shakespeare”.",
        ),
    ],
)
def test_the_comment_is_in_the_language_of_the_question(grade, question, reference, answer, comment):
    assert grade(question, reference, answer)[0].comment == comment


def test_an_answer_in_another_language_does_not_change_that(grade):
    (mark,) = grade("ما عاصمة المغرب؟", "الرباط", "I don't know")
    assert mark.comment.endswith("المطلوب هو «الرباط».")


def test_a_question_without_words_takes_the_language_of_the_exam():
    questions = [
        nuqta.Question("1", "Quelle est la capitale du Maroc ?", "Rabat", 1),
        nuqta.Question("2", "7 × 8", "56", 1),
    ]
    _, sum_mark = nuqta.grade(questions, [nuqta.Answer("a", "1", "Rabat"), nuqta.Answer("b", "2", "54")])
    assert "il fallait" in sum_mark.comment


def test_a_hint_names_a_missed_topic_but_not_what_is_true_of_it(grade):
    (mark,) = grade(
        "What do the heart and the lungs do?",
        "The heart pumps blood. The lungs absorb oxygen.",
        "The heart pumps blood",
    )
    assert "lungs" in mark.hint and "oxygen" not in mark.hint and "oxygen" in mark.comment


def test_braces_and_line_breaks_in_an_answer_stay_text(grade):
    (mark,) = grade("Who wrote Hamlet?", "Shakespeare", "Charles\u202e {wanted} Dickens")
    assert "{wanted}" in mark.hint and "Shakespeare" not in mark.hint and "\u202e" not in mark.hint


def test_a_question_with_no_reference_quotes_no_classmate(grade):
    marked = [("Photosynthesis needs sunlight", 2), ("Plants sleep", 0)]
    (mark,) = grade("Why do plants need light?", "", "Plants sleep a lot", marked=marked)
    assert mark.comment and "sunlight" not in mark.comment
    assert not mark.ideas and mark.feedback == nuqta.Feedback()
