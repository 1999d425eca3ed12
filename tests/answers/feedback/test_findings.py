import pytest

STACKS = (
    "What is the difference between a stack and a queue?",
    "A stack removes the newest element first. A queue removes the oldest element first.",
)
DYNASTIES = (
    "قارن بين المرابطين والموحدين من حيث الأصل والعاصمة.",
    "ينحدر المرابطون من صنهاجة وعاصمتهم مراكش، بينما ينحدر الموحدون من مصمودة.",
)
CARAVANS = ("ما السلع التي كانت تنقلها القوافل؟", "كانت القوافل تنقل الذهب والملح والعاج.")


def texts(findings):
    return [finding.text for finding in findings]


def test_a_wrong_definition_misses_terms_and_adds_irrelevant_ones(grade):
    reference, answer = "A location in memory that can store a value.", "Variable can be a integer or a string."
    (mark,) = grade("What is a variable?", reference, answer)
    missed, irrelevant = mark.feedback.missed_terms[0], mark.feedback.irrelevant_terms[0]
    assert reference[missed.start : missed.end] == missed.text and missed.text.startswith("location in memory")
    assert answer[irrelevant.start : irrelevant.end] == irrelevant.text and "integer" in irrelevant.text


def test_other_words_for_a_term_are_neither_missed_nor_irrelevant(grade):
    (mark,) = grade(
        "What is a variable?", "A location in memory that stores a value.", "A place in memory for storing a value"
    )
    assert not mark.feedback.missed_terms and not mark.feedback.irrelevant_terms


def test_a_rival_item_is_no_synonym(grade):
    (mark,) = grade("What does a fire need?", "Fuel, oxygen and heat.", "It needs fuel, heat and nitrogen.")
    assert texts(mark.feedback.missed_terms) == ["oxygen"]


@pytest.mark.parametrize(
    ("exam", "answer", "misplaced"),
    [
        (STACKS, "A queue removes the newest first, while a stack removes the oldest first.", 2),
        (STACKS, "queue removes newest element stack removes oldest element", 2),
        (STACKS, "A queue is like a line. It removes the newest element first.", 1),
        (STACKS, "The former removes the oldest element, the latter the newest.", 2),
        (DYNASTIES, "المرابطون دولة قوية، وأصلهم من مصمودة. أما الموحدون فينحدرون من صنهاجة", 2),
    ],
)
def test_what_is_said_of_the_wrong_topic_is_interchanged(grade, exam, answer, misplaced):
    (mark,) = grade(*exam, answer)
    assert len(mark.feedback.interchanged_topics) == misplaced
    assert mark.score <= 1 and mark.reason == "swapped" and mark.needs_review


@pytest.mark.parametrize(
    ("exam", "answer"),
    [
        (STACKS, "A queue is like a line. It removes the oldest element first. A stack removes the newest first."),
        (STACKS, "Unlike a queue, which removes the oldest element, a stack removes the newest."),
        (STACKS, "The oldest element goes first in a queue, and the newest in a stack."),
        (STACKS, "A stack does not remove the oldest element first but the newest. A queue removes the oldest."),
        (DYNASTIES, "ظهر الموحدون لاحقا، وينحدرون من مصمودة. والمرابطون أصلهم صنهاجة وعاصمتهم مراكش"),
    ],
)
def test_a_right_answer_in_any_order_has_no_topic_wrong(grade, exam, answer):
    (mark,) = grade(*exam, answer)
    assert not mark.feedback.interchanged_topics and not mark.feedback.missed_topics


def test_a_pronoun_goes_to_the_topic_of_its_gender(grade):
    exam = ("Comparez le Soleil et la Lune.", "Le Soleil produit sa lumière. La Lune tourne autour de la Terre.")
    right, wrong = grade(
        *exam,
        "La Lune est plus petite. Le Soleil produit sa lumière. Elle tourne autour de la Terre.",
        "La Lune est plus petite. Le Soleil produit sa lumière. Il tourne autour de la Terre.",
    )
    assert not right.feedback.interchanged_topics
    assert texts(wrong.feedback.interchanged_topics) == ["Il tourne autour de la Terre"]


def test_a_topic_left_out_is_missed_and_costs_its_share(grade):
    (mark,) = grade(*STACKS, "A stack removes the newest element first.")
    assert texts(mark.feedback.missed_topics) == ["queue"]
    assert mark.score == 1


def test_a_name_within_another_is_a_topic_of_its_own(grade):
    exam = ("Compare a tree and a binary tree.", "A tree allows any branching. A binary tree has two children at most.")
    (mark,) = grade(*exam, "A binary tree has two children at most.")
    assert texts(mark.feedback.missed_topics) == ["tree"]


@pytest.mark.parametrize(
    ("question", "reference", "answer", "said", "expected"),
    [
        ("When did Morocco become independent?", "In 1956.", "It was in 1965", "1965", "1956"),
        ("من الرحالة الطنجي؟", "ابن بطوطة", "هو ابن خلدون", "ابن خلدون", "ابن بطوطة"),
        ("Is a whale a fish?", "No.", "Yes", "Yes", "No"),
        ("Is ice denser than water? Why?", "No, because it floats.", "Yes because it floats", "Yes", "No"),
        ("What do metals do when heated?", "They expand.", "They do not expand", "They do not expand", "They expand"),
    ],
)
def test_a_contradiction_is_named_beside_what_was_expected(grade, question, reference, answer, said, expected):
    (mark,) = grade(question, reference, answer)
    (contradiction,) = mark.contradictions
    assert (contradiction.text, contradiction.expected.text) == (said, expected)
    assert said in mark.comment and expected in mark.comment and expected not in mark.hint


def test_a_list_has_an_idea_for_each_item_with_the_words_that_show_it(grade):
    (mark,) = grade(*CARAVANS, "نقلوا ملحا والذهب", max_score=3)
    assert [(idea.text, idea.points, idea.state, texts(idea.shown_by)) for idea in mark.ideas] == [
        ("الذهب", 1, "found", ["والذهب"]),
        ("الملح", 1, "found", ["ملحا"]),
        ("العاج", 1, "missed", []),
    ]


def test_a_word_of_an_answer_that_the_teacher_marked_well_is_not_irrelevant(grade):
    answer = "الذهب والملح والعاج والجلود"
    assert texts(grade(*CARAVANS, answer)[0].feedback.irrelevant_terms) == ["والجلود"]
    assert not grade(*CARAVANS, answer, marked=[("الجلود والذهب والملح", 2)])[0].feedback.irrelevant_terms


def test_words_that_several_pupils_use_are_not_called_irrelevant_on_a_guess(grade):
    exam = ("Why does ice float?", "Its density is lower than that of liquid water.")
    answers = ["trapped bubbles", "it has bubbles trapped", "because of bubbles"]
    assert grade(*exam, answers[0])[0].feedback.irrelevant_terms
    assert not grade(*exam, *answers)[0].feedback.irrelevant_terms


def test_an_idea_that_full_marks_do_without_is_not_blamed(grade):
    marked = [("الذهب والملح", 2), ("كانت تحمل الذهب وكثيرا من الملح الصخري", 2)]
    (mark,) = grade(*CARAVANS, "الذهب", marked=marked)
    assert [idea.state for idea in mark.ideas] == ["found", "missed", "not_needed"]
    assert texts(mark.feedback.missed_terms) == ["والملح"]
