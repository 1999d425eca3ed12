"""An exam as pupils and visitors see it. These types have no field for a reference, an idea or a right choice."""

from dataclasses import dataclass

from nuqta.classroom.content import Kind, QuestionContent
from nuqta.classroom.tables import Exam, ExamMode, Question
from nuqta.tashkeel.letters import bare


@dataclass(kw_only=True)
class AskedQuestion:
    id: int
    kind: Kind
    text: str
    passage: str
    image: str | None
    image_description: str
    choices: list[str]
    to_vowel: str
    max_score: float


@dataclass(kw_only=True)
class Paper:
    title: str
    instructions: str
    is_practice: bool
    questions: list[AskedQuestion]


def to_vowel(content: QuestionContent) -> str:
    return bare(content.reference) if content.kind is Kind.VOWELLING else ""


def asked(question: Question) -> AskedQuestion:
    content = question.content
    return AskedQuestion(
        id=question.id,
        kind=content.kind,
        text=content.text,
        passage=content.passage,
        image=content.image,
        image_description=content.image_description,
        choices=list(content.choices),
        to_vowel=to_vowel(content),
        max_score=content.max_score,
    )


def paper_of(exam: Exam) -> Paper:
    return Paper(
        title=exam.title,
        instructions=exam.instructions,
        is_practice=exam.mode is not ExamMode.REAL,
        questions=[asked(question) for question in exam.questions],
    )
