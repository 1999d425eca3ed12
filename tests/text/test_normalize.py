import pytest
from hypothesis import given
from hypothesis import strategies as st

from nuqta.text.normalize import clean, fold
from nuqta.text.passage import read, sameness_key

ARABIC_WORDS = st.lists(st.text("ابتثجحدرسعفقكلمنهوي", min_size=2, max_size=7), min_size=1, max_size=6).map(" ".join)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("إِدْرِيـــسُ", "ادريس"),
        ("ﺇﺩﺭﻳﺲ ﺍﻷﻭﻝ", "ادريس الاول"),
        ("\u200fمكتبة\u200e", "مكتبه"),
        ("مدر\u0651\u064eس", "مدر\u064e\u0651س"),
        ("کتابی", "كتابي"),
        ("١٩٥٦", "1956"),
        ("۱۹۵۶", "1956"),
        ("١٨٫٥", "18.5"),
        ("L’ÉTÉ.", "l'ete"),
        ("e\u0301te\u0301", "été"),
        ("cœur", "coeur"),
        ("789م - 974م", "789م-974م"),
    ],
)
def test_ways_of_typing_a_text_are_the_same_text(typed, plain):
    assert sameness_key(typed) == sameness_key(plain)


@pytest.mark.parametrize(
    ("one", "other"),
    [("إلى", "إلا"), ("-5", "5"), ("3.5", "35"), ("C++", "C"), ("x < y", "x > y"), ("10²", "102"), ("x - 1", "x 1")],
)
def test_texts_that_mean_different_things_stay_different(one, other):
    assert sameness_key(one) != sameness_key(other)


def test_offsets_point_into_the_text_as_typed():
    typed = "\u200fسنةَ ١٩٥٦ ﻻ غيـــر"
    assert [typed[token.start : token.end] for token in read(typed).tokens] == ["سنةَ", "١٩٥٦", "ﻻ", "غيـــر"]


@given(st.text())
def test_every_token_comes_from_its_place(typed):
    tokens = read(typed).tokens
    assert all(token.text in clean(typed[token.start : token.end]).text for token in tokens)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)


@given(st.text())
def test_the_sameness_key_is_the_passages_key(typed):
    assert sameness_key(typed) == read(typed).key


@given(ARABIC_WORDS, st.randoms(use_true_random=False))
def test_diacritics_tatweel_and_direction_marks_change_nothing(text, chance):
    decorated = "".join(c + chance.choice(["", "\u064e", "\u0651\u064f", "ـ", "\u200f"]) * (c != " ") for c in text)
    assert sameness_key(decorated) == sameness_key(text)


@given(ARABIC_WORDS)
def test_folding_twice_is_folding_once(text):
    assert fold(fold(text)) == fold(text)
