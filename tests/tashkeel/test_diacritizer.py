import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nuqta
from nuqta.tashkeel import diacritizer
from nuqta.tashkeel.error_rates import error_rates
from nuqta.tashkeel.letters import bare
from nuqta.tashkeel.shipped import load_diacritizer

SENTENCE, VOWELLED = "ذهب الولد إلى المدرسة", "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ"
PIECES = [*"ابتلمهوىيةأ ـ\n\r.،«1٣x😀\u200d\u200f\u0654\u0670ًَُّْﻻﷲڤ\ud83d", "المدرسه", "لاً", "كتب ", "ب" * 20]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join)


def test_sentence_gets_the_schoolbook_s_marks():
    assert nuqta.diacritize(SENTENCE) == VOWELLED
    assert "مِنَ الْبَيْتِ" in nuqta.diacritize("خرج الولد من البيت")


@given(TEXTS, st.booleans(), st.booleans())
def test_only_marks_are_added_and_those_typed_stay(text, case_endings, only_sure):
    options = {"case_endings": case_endings, "only_sure": only_sure}
    result = nuqta.diacritize(text, **options)
    assert bare(result) == bare(text)
    rest = iter(result)
    assert all(character in rest for character in text)
    assert "".join(piece.text for piece in load_diacritizer().pieces(text, **options)) == result


def test_typed_mark_steers_the_rest_of_the_word():
    assert nuqta.diacritize("كتب الولد الدرس").startswith("كَتَبَ")
    assert nuqta.diacritize("قُتل الرجل في الحرب").startswith("قُتِلَ")


def test_tanwin_typed_on_the_alif_is_not_doubled():
    assert nuqta.diacritize("قرأت كتاباً").count("\u064b") == 1


@pytest.mark.parametrize(
    "typed", ["ذهب الولـــد إلى المدرسة", unicodedata.normalize("NFD", SENTENCE), "ﺫﻫﺐ ﺍﻟﻮﻟﺪ ﺇﻟﻰ ﺍﻟﻤﺪﺭﺳﺔ"]
)
def test_way_of_typing_changes_no_mark(typed):
    assert unicodedata.normalize("NFKC", nuqta.diacritize(typed).replace("ـ", "")) == VOWELLED


def test_case_endings_can_be_left_out():
    assert nuqta.diacritize(f"{SENTENCE} مسرعا", case_endings=False) == "ذَهَب الْوَلَد إِلَى الْمَدْرَسَة مُسْرِعا"


def test_doubtful_word_has_other_readings_and_loses_marks_when_only_sure_ones_are_asked():
    (piece,) = load_diacritizer().pieces("علم")
    assert piece.is_doubtful and len(piece.other_readings) > 1
    assert len(nuqta.diacritize("علم", only_sure=True)) < len(piece.text)


def test_text_longer_than_a_block_is_cut_between_sentences(monkeypatch):
    monkeypatch.setattr(diacritizer, "BLOCK", 100)
    assert nuqta.diacritize(f"{SENTENCE}. " * 40) == f"{VOWELLED}. " * 40
    assert bare(nuqta.diacritize(text := "كتب " * 200 + "ب" * 300)) == text


def test_error_rates_leave_open_what_the_gold_text_does():
    assert error_rates("مِنْ الْبَيْتِ كتاباً", "مِنَ الْبَيْتُ كِتَابًا") == {
        "der": 33.333,
        "wer": 100,
        "der_marked": 12.5,
        "wer_marked": 33.333,
    }


def test_validation_stories_stay_within_the_measured_error(shared):
    gold = (shared / "data/tashkeel/val/children.txt").read_text(encoding="utf-8")
    assert error_rates(gold, nuqta.diacritize(bare(gold)))["wer_marked"] < 11
