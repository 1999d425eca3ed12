"""Whatever is asked and answered, the feedback stands where it says and agrees with the mark."""

import re
from dataclasses import astuple

from hypothesis import given, settings
from hypothesis import strategies as st

import nuqta

PIECES = (
    "stack queue heart lungs it the and but unlike both former not no yes removes newest oldest blood 1956 1965 e.g. "
    "المرابطون والموحدون من صنهاجة مصمودة وهي لا نعم الذهبُ والملح أما الأول الثاني ١٩٥٦ مثل "
    "le la et elle Soleil Lune lumière pas . . , : ( ) ? - = \n"
).split(" ")
texts = st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join)
exams = st.sampled_from(
    [
        ("Compare a stack and a queue.", "A stack removes the newest. A queue removes the oldest.", ""),
        ("قارن بين المرابطين والموحدين.", "المرابطون من صنهاجة، والموحدون من مصمودة.", ""),
        ("ما السلع؟", "الذهب والملح || 1956", ""),
        ("Is it the heart? Why?", "", "no (1)\nlungs || removes blood (1)"),
        ("Comparez le Soleil et la Lune.", "", "le Soleil : lumière; la Lune : pas de lumière; 1956"),
    ]
) | st.tuples(texts, texts, st.just(""))


def stands_in(text, finding):
    return finding.text.strip() and text[finding.start : finding.end] == finding.text


@settings(max_examples=150)
@given(exams, st.lists(st.tuples(texts, st.sampled_from([None, None, None, 0, 1, 1.75, 2])), min_size=1, max_size=4))
def test_feedback_is_placed_and_agrees_with_the_mark(exam, rows):
    question, reference, ideas = exam
    rows = [*rows, (f"  {rows[0][0].upper()} !", None)]  # equal to the first, but typed another way
    answers = [nuqta.Answer(str(number), "1", text, score) for number, (text, score) in enumerate(rows)]
    marks = nuqta.grade([nuqta.Question("1", question, reference, 2, ideas=ideas)], answers)
    for answer, mark in zip(answers, marks, strict=True):
        missed_terms, irrelevant, missed_topics, interchanged = (
            getattr(mark.feedback, name) for name in nuqta.Feedback.__dataclass_fields__
        )
        asked = [*missed_terms, *missed_topics, *mark.ideas, *(said.expected for said in mark.contradictions)]
        said = [*irrelevant, *interchanged, *mark.contradictions, *(words for i in mark.ideas for words in i.shown_by)]
        assert all(stands_in(ideas or reference, finding) for finding in asked)
        assert all(stands_in(answer.answer, finding) for finding in said)
        states = {idea.state for idea in mark.ideas}
        if mark.score == 2:
            assert not (missed_terms or missed_topics or interchanged or mark.contradictions)
            assert states <= {"found", "not_needed"}
        elif mark.score is not None and mark.ideas:
            assert mark.reason not in (None, "matches_reference")
            assert mark.score or "found" not in states
        assert bool(mark.comment) == bool(mark.hint) == (mark.score is not None)
        known = set(re.findall(r"\w+", f"{question} {answer.answer}"))
        quoted = re.findall(r"\w+", " ".join(re.findall("[«“](.*?)[»”]", mark.hint)))
        assert all(word in known or "و" + word in known for word in quoted)


def test_a_teachers_full_mark_clears_the_faults_and_a_low_one_has_a_reason():
    question = nuqta.Question("1", "Name the primary colours.", "Red, yellow and blue.", 3)
    lenient, severe = nuqta.grade(
        [question], [nuqta.Answer("a", "1", "red", 3), nuqta.Answer("b", "1", "blue, red, yellow", 1)]
    )
    assert not any(astuple(lenient.feedback)) and lenient.comment.startswith("Well done")
    assert severe.reason == "imprecise" and [idea.state for idea in severe.ideas].count("found") == 1
