from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheets import as_png

from nuqta import InputError, Question
from nuqta.formats.banks import read_bank
from nuqta.formats.banks.entries import Entry
from nuqta.formats.banks.gift import write_gift
from nuqta.formats.banks.moodle_xml import write_moodle_xml
from nuqta.formats.files import File, NoteKind

WRITERS = pytest.mark.parametrize(("name", "write"), [("a.gift", write_gift), ("a.xml", write_moodle_xml)])
PIECES = [*"\\~=#{}:<>&*%n \n", "->", "//", "[html]", "<b>", "</p>", "&amp;", "####", "\n\n", "فاس", "é", "T", "%50%"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).map(str.strip).filter(bool)


def gift(text):
    return read_bank(File("bank.gift", text.encode()))


@pytest.mark.parametrize(
    ("text", "question", "reference", "choices"),
    [
        ("::س1:: من أسس فاس؟ {=إدريس الثاني#أحسنت =*إدريس*}", "من أسس فاس؟", "إدريس الثاني || إدريس", ()),
        ("Fès est fondée en {#789} par Idris.", "Fès est fondée en _____ par Idris.", "789", ()),
        ("Pi? {#3.14:0.005}", "Pi?", "3.135..3.145", ()),
        ("Below zero? {#=-5..-1 =-9}", "Below zero?", "-5..-1 || -9..-9", ()),
        ("[html]<p>x<sup>2</sup> &lt; 4 \\{ici\\}</p><p>Pourquoi&nbsp;?</p>{}", "x^2 < 4 {ici}\nPourquoi\xa0?", "", ()),
        ("Is a < b or List<T>? {\n~\\= a\n=b # yes\n}", "Is a < b or List<T>?", "b", ("= a", "b")),
        ("الرباط عاصمة المغرب.{T}", "الرباط عاصمة المغرب.", "صحيح", ("صحيح", "خطأ")),
    ],
)
def test_gift_question_is_read(text, question, reference, choices):
    bank = gift(f"// a comment\r\n$CATEGORY: a/b\r\n\r\n{text}")
    assert [entry.question for entry in bank.entries] == [Question("1", question, reference, 1, choices=choices)]
    assert bank.notes == []


def test_what_is_left_out_is_listed_and_ids_count_it():
    bank = gift(
        "Pair {=a -> b =c -> d}\n\nA note\n\nBoth {~%50%a ~%50%b}\n\nWhere? {=Fez =%50%Morocco}\n\nOne {~%100%a}"
    )
    assert [entry.question.question_id for entry in bank.entries] == ["4"]
    assert [(note.kind.name, note.subject[0]) for note in bank.notes] == [
        *(("UNSUPPORTED", number) for number in "123"),
        ("PARTIAL_CREDIT", "4"),
        ("UNUSABLE", "5"),
    ]


def test_empty_line_inside_a_question_is_named():
    with pytest.raises(InputError, match=r"bank.gift, line 3: a \{ is not closed"):
        gift("A {=a}\n\nB {\n=b\n\n=c}")


def test_essay_s_grader_information_is_its_reference():
    xml = """<quiz><question type="essay">
    <questiontext format="html"><text>Why? &lt;img src="a.png"></text></questiontext>
    <defaultgrade>2.5000000</defaultgrade>
    <graderinfo format="html"><text><![CDATA[<p>Because.</p>]]></text></graderinfo>
    </question></quiz>"""
    bank = read_bank(File("a.xml", xml.encode()))
    assert bank.entries == [Entry(Question("1", "Why?", "Because.", 2.5))]
    assert [note.kind for note in bank.notes] == [NoteKind.MEDIA_LOST]


@pytest.mark.parametrize(
    ("xml", "cause"),
    [('<!DOCTYPE q [<!ENTITY a "b">]><quiz>&a;</quiz>', "entities"), ("<quiz>", "not whole"), ("<a/>", "not Moodle")],
)
def test_unusable_xml_says_why(xml, cause):
    with pytest.raises(InputError, match=cause):
        read_bank(File("a.xml", xml.encode()))


def test_table_may_have_choices_and_may_end_in_txt():
    text = "question_id\tquestion\treference\tmax_score\tchoices\n1\tCapital?\t{}\t1\tFez || Rabat"
    assert read_bank(File("a.txt", text.format("Rabat").encode())).entries[0].question.choices == ("Fez", "Rabat")
    with pytest.raises(InputError, match=r"row 2: .* the reference must be one of them"):
        read_bank(File("a.txt", text.format("Agadir").encode()))


@WRITERS
def test_written_bank_reads_back_the_same(name, write):
    entries = [
        Entry(Question("1", "لماذا؟\nاشرح.", "لأن 2 * 3 = 6 || a -> b", 3, 0.5, "فكرة (1)\nأخرى (2)"), "نص\n\n  ثان"),
        Entry(
            Question("2", "Which?", "a || c", 1, choices=("a", "b", "c")),
            picture=as_png(),
            picture_description='"A" map',
        ),
        Entry(Question("3", "Operator?", "a || b", 1, choices=("a", "a || b"))),
        Entry(Question("4", "Pi?", "3.14..3.15", 1.5)),
        Entry(Question("5", "Discuss.", "", 10)),
    ]
    bank = read_bank(File(name, write(entries)))
    assert (bank.entries, bank.notes) == (entries, [])


@WRITERS
@given(TEXTS, TEXTS, TEXTS, st.booleans())
def test_any_text_reads_back_the_same(name, write, text, passage, answer, is_choice):
    entry = Entry(Question("1", text, answer, 1, choices=(answer, "other") * is_choice), passage)
    assert read_bank(File(name, write([entry]))).entries == [entry]


@given(
    st.lists(st.sampled_from([*PIECES, "{#", "..", "1", "::", "<![", "<img src=data:;base64,é>", "1e999"])).map("".join)
)
def test_any_text_is_a_bank_or_a_message(text):
    try:
        assert all(entry.question.question for entry in gift(text).entries)
    except InputError as error:
        assert str(error).startswith("bank.gift")


def test_every_public_sample_reads_and_accounts_for_each_question(shared):
    paths = sorted((shared / "data/formats").glob("*/*"))
    assert paths
    for path in paths:
        bank, data = read_bank(File.at(path)), path.read_bytes()
        left_out = [note for note in bank.notes if note.kind is NoteKind.UNSUPPORTED]
        in_xml = data.count(b"<question type=") - data.count(b'<question type="category"')
        in_gift = data.count(b"{") - data.count(b"\\{")
        assert len(bank.entries) + len(left_out) == (in_xml if path.suffix == ".xml" else in_gift), path.name
        numbered = [replace(e, question=replace(e.question, question_id=str(n))) for n, e in enumerate(bank.entries, 1)]
        for name, write in ("a.gift", write_gift), ("a.xml", write_moodle_xml):
            assert not numbered or read_bank(File(name, write(numbered))).entries == numbered, path.name
