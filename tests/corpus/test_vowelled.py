import unicodedata

import pytest

from nuqta.corpus.vowelled import clean_corpus
from nuqta.tashkeel.conventions import settled_classes
from nuqta.tashkeel.letters import UNKNOWN


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("12 - < p >كَتَـــبَ  &quot;see http://school.test/a الدَّرْسَ&quot; ( 3 / 151 ) .</ p >", ['كَتَبَ " الدَّرْسَ".']),
        ("كَتَبََ الدَّرْس َ. وَنَامَ؟ نص بلا شكل", ["كَتَبَ الدَّرْسَ.", "وَنَامَ؟"]),
        ("قَرَأَ 12 كِتاباً", ["قَرَأَ 12 كِتَابًا"]),
        ("مِنْ البَيْتِ وَلاَ إلَى الاِسْمِ", ["مِنَ الْبَيْتِ وَلَا إِلَى الِاسْمِ"]),
        ("قَالَتْ امْرَأَةٌ هُمْ الْقَوْمُ مَنْ الطَّارِقُ", ["قَالَتِ امْرَأَةٌ هُمُ الْقَوْمُ مَنِ الطَّارِقُ"]),
        ("اِسْمُ اللهِ يَقُوْلُ", ["اسْمُ اللَّهِ يَقُولُ"]),
    ],
)
def test_raw_line_is_cleaned_to_the_schoolbook_s_spelling(raw, cleaned):
    cleaned = [unicodedata.normalize("NFC", sentence) for sentence in cleaned]
    assert list(clean_corpus([raw])) == cleaned == list(clean_corpus(cleaned))


@pytest.mark.parametrize(
    ("word", "unknown"), [("الشَّمْسُ", []), ("يَقُولُ", []), ("كَتب", [1, 2]), ("عَلّمَ", [1]), ("فيه", [0, 1, 2])]
)
def test_bare_letter_teaches_no_vowel_only_where_the_spelling_leaves_it_bare(word, unknown):
    assert [at for at, number in enumerate(settled_classes(word)) if number == UNKNOWN] == unknown
