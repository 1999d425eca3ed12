import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nuqta import IdeaState, Question
from nuqta.tashkeel.letters import CLASSES, bare
from nuqta.tashkeel.vowelling import mark_vowelling


def mark(key, text, share=0.5, top=2):
    return mark_vowelling(Question("1", "اشكل", key, top), share, "a", text)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("عَلَّمَ", "عَلَّمَ".replace("\u064e\u0651", "\u0651\u064e")),
        ("كِتَابًا", "كِتاباً"),
        ("لَا يَقُولُ", "لاَ يَقُوْلُ"),
        ("مِنَ الْبَيْتِ", "مِنْ اَلبَيْتِ"),
        ("إِلَى الشَّمْسِ", "إلى الْشَّمْسِ"),
        ("أَكَلَ", unicodedata.normalize("NFD", "أَكَـلَ.")),
        ("كَتَبَ الدرس", "كَتَبَ الدَّرْسَ"),
    ],
)
def test_harmless_convention_earns_full_marks(key, text):
    result = mark(key, text)
    assert (result.score, result.needs_review, result.contradictions) == (2, False, ())


@pytest.mark.parametrize(("text", "score"), [("كَتَبَ", 1), ("كتب", 0), ("", 0), ("كُتِبُ", 1), ("كُتِّبَ", 1.5), ("كَُتِبَ", 1.5)])
def test_letters_and_endings_are_counted_apart(text, score):
    assert mark("كُتِبَ", text).score == score


def test_one_mistake_in_a_long_text_costs_a_step_and_is_placed():
    key = "ذَهَبَ الْوَلَدُ " * 30
    result = mark(key, "ذَهَبَ الْوَلَدَ " + key[17:])
    assert (result.score, [idea.state for idea in result.ideas]) == (1.75, [IdeaState.FOUND, IdeaState.PARTLY])
    assert [(wrong.text, wrong.start, wrong.expected.text) for wrong in result.contradictions] == [
        ("الْوَلَدَ", 7, "الْوَلَدُ")
    ]
    assert "الْوَلَدُ" in result.comment and "الْوَلَدُ" not in result.hint


def test_teacher_may_count_endings_alone():
    assert mark("كُتِبَ الدَّرْسُ", "كتبَ الدرسُ", share=1).score == 2


def test_changed_words_go_to_review():
    result = mark("ذَهَبَ الْوَلَدُ", "ذَهَبَ الطِّفْلُ")
    assert (result.score, result.needs_review) == (1, True)


@given(st.lists(st.tuples(st.sampled_from([*"الموينةىإ", " ", "ﻻ"]), st.sampled_from(CLASSES)), max_size=25))
def test_any_key_earns_itself_full_marks_and_its_bare_text_none(letters):
    key = "كَتَبَ " + "".join(map("".join, letters))
    assert (mark(key, key).score, mark(key, bare(key)).score) == (2, 0)
