import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nuqta.answers.rubric import parse_ideas
from nuqta.classroom import scorers
from nuqta.classroom.content import IdeaContent, Kind, QuestionContent
from nuqta.classroom.feedback import show
from nuqta.classroom.refusals import RefusalError
from nuqta.classroom.scorers.scorer import Batch
from nuqta.classroom.scorers.short_answer import _written_ideas
from nuqta.exam import Answer

WORDS = [
    "مَرَّاكُش",
    "والرباط",
    "1912",
    "١٩٢١",
    "لم",
    "ﻻ",
    "Fès",
    "😀",
    "e\u0301",
    "(1)",
    "،",
    ";",
    "||",
    "\n",
    "\u200f",
    " ",
]
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join)


@settings(max_examples=60)
@given(TEXTS)
def test_highlighted_pieces_spell_the_answer_exactly(text):
    content = QuestionContent(kind=Kind.SHORT_ANSWER, text="أين ومتى؟", reference="مراكش والرباط سنة 1912", max_score=2)
    mark = scorers.grade(Batch({"q": content}, [Answer("a", "q", text)]))["a"]
    assert "".join(piece.text for piece in show(content, text, mark).pieces) == text


@given(st.lists(st.tuples(TEXTS, st.sampled_from([0.25, 1, 1.5])), min_size=1, max_size=4))
def test_each_idea_keeps_its_points_whatever_is_typed_in_it(rows):
    ideas, top = [IdeaContent(wordings=text, points=points) for text, points in rows], sum(row[1] for row in rows)
    content = QuestionContent(kind=Kind.SHORT_ANSWER, text="?", ideas=ideas, max_score=top)
    try:
        content = scorers.scorer_of(content).checked(content)
    except RefusalError:
        return
    shares = [idea.share for idea in parse_ideas(_written_ideas(content), top)]
    assert shares == pytest.approx([idea.points / top for idea in ideas])
