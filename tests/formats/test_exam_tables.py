import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheets import as_csv, as_xlsx

from nuqta import Answer, InputError, Question
from nuqta.formats.exam_tables import read_exam

QUESTIONS = [Question("1", "ما عاصمة المغرب؟", "الرباط", 20)]
HEADER = "answer_id,question_id,answer,score\n"
ARABIC = 'هي "الرباط"، على الساحل\nقرب مدينة سلا'
FRENCH = "C'est à Rabat; près de Salé, où l'été est doux"


@pytest.fixture
def read_answers(tmp_path):
    def read(content, name="answers.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_exam(QUESTIONS, tmp_path / name)[1]

    return read


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", ARABIC),
        ("utf-8-sig", ARABIC),
        ("utf-16", ARABIC),
        ("cp1256", ARABIC),
        ("cp1256", "فاس"),
        ("cp1252", FRENCH),
    ],
)
def test_a_file_as_excel_saves_it_reads_like_a_clean_one(read_answers, separator, encoding, text):
    rows = [
        ["Test 1"],
        [],
        ["Answer ID", "QUESTION_ID", " answer ", "Score"],
        ["", "", "", ""],
        ["a", "1", text, "1,5"],
    ]
    assert read_answers(as_csv(rows, separator).encode(encoding)) == [Answer("a", "1", text, 1.5)]


def test_headers_may_be_arabic(read_answers):
    assert read_answers("رقم الجواب,رقم السؤال,الإجابة,النقطة\nأ,١,فاس,٢\n") == [Answer("أ", "1", "فاس", 2)]


@pytest.mark.parametrize("written", ["18,5", "18.5", "١٨٫٥", "18,5 / 20", " 18.50 "])
def test_a_score_is_read_however_it_is_typed(read_answers, written):
    assert read_answers(f'{HEADER}a,1,x,"{written}"\n')[0].score == 18.5


def test_zero_is_a_mark_and_an_empty_cell_is_not(read_answers):
    assert [answer.score for answer in read_answers(f"{HEADER}a,1,x,0\nb,1,x,\nc,1,x\n")] == [0, None, None]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,9,x,\n", 'row 2: question_id "9" is not among the questions'),
        ("a,1,x,\n\nb,1,x,21\n", 'row 4: score "21" is above this question\'s maximum of 20'),
        ("a,1,x,7/10\n", "row 2: score .* is not out of this question's maximum"),
        ("a,1,x,-1\n", "row 2: score .* is not a number"),
        ("a,1,x,nan\n", "row 2: score .* is not a number"),
        ("a,1,x,\na,1,y,\n", r'row 3: answer_id "a" is already used in answers\.csv, row 2'),
        (",1,x,\n", "row 2: the answer_id is empty"),
        (f"a,1,{'x' * 20_001},\n", "row 2: the answer has 20,001 characters"),
        ("a,1,x,1,5\n", "row 2: there are more cells than headers"),
        ('a,1,"x,\nb,1,y,\n', "row 2: a quotation mark is not closed"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_is_named_with_its_file_and_cause(read_answers, rows, message):
    with pytest.raises(InputError, match=rf"^answers\.csv, {message}"):
        read_answers(HEADER + rows)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("", "answers.csv", "is empty"),
        ("answer_id,answer\na,x\n", "answers.csv", "no column named question_id"),
        ("answer_id,question_id,answer,Answer\n", "answers.csv", "two columns are headed answer"),
        (b"PK\x03\x04\x00\x00\x00\xff", "answers.xlsx", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "answers.xls", "damaged"),
        (b"%PDF\x00\x00\xff\x01\x00", "answers.pdf", "not text"),
    ],
)
def test_an_unusable_file_says_why(read_answers, content, name, message):
    with pytest.raises(InputError, match=message):
        read_answers(content, name)


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"max_score": 0}, "must be above 0"),
        ({"max_score": ""}, "not a number"),
        ({"step": 3}, "step .* must be between"),
    ],
)
def test_a_bad_question_is_refused(changed, message):
    with pytest.raises(InputError, match=f"questions, item 1: .*{message}"):
        read_exam([{"question_id": 1, "question": "?", "max_score": 2, **changed}], [])


def test_a_workbook_gives_numbers_as_displayed(tmp_path):
    rows = [["question_id", "question", "reference", "max_score"], [11.1, "a", 1956, 2], [11.1, "b", 0.75, 2.5]]
    (tmp_path / "q.xlsx").write_bytes(as_xlsx(rows, [("A3", "0.00"), ("C3", "0%"), ("D3", "0")]))
    assert read_exam(tmp_path / "q.xlsx", [])[0] == [
        Question("11.1", "a", "1956", 2),
        Question("11.10", "b", "75%", 2.5),
    ]


def test_an_answer_that_the_spreadsheet_made_a_date_is_refused(read_answers):
    with pytest.raises(InputError, match="row 2: the spreadsheet turned the answer into a date"):
        read_answers(as_xlsx([HEADER.strip().split(","), ["a", 1, datetime.date(2027, 4, 3)]]), "answers.xlsx")


def test_an_answer_that_the_spreadsheet_made_a_formula_keeps_its_text(read_answers):
    assert read_answers(as_xlsx([HEADER.strip().split(","), ["a", 1, "=2x+1"]]), "answers.xlsx")[0].answer == "=2x+1"


def test_rows_from_a_data_frame_read_nan_as_empty():
    rows = [{"answer_id": 7, "question_id": 1.0, "answer": float("nan"), "score": float("nan")}]
    assert read_exam(QUESTIONS, rows)[1] == [Answer("7", "1", "")]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")), st.sampled_from(",;\t"))
def test_any_answer_comes_through_a_csv_unchanged(tmp_path_factory, text, separator):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(as_csv([["answer_id", "question_id", "answer"], ["a", "1", text]], separator).encode())
    assert read_exam(QUESTIONS, path)[1] == [Answer("a", "1", text)]


@given(st.binary(max_size=60), st.sampled_from(["csv", "xlsx"]))
def test_any_bytes_give_valid_rows_or_a_message(tmp_path_factory, noise, ending):
    path = tmp_path_factory.getbasetemp() / f"noise.{ending}"
    path.write_bytes(HEADER.encode() + noise)
    try:
        assert all(answer.question_id == "1" for answer in read_exam(QUESTIONS, path)[1])
    except InputError as error:
        assert str(error).startswith(path.name)
