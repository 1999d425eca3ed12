"""A GraphQL client that asks for every field, and a small school built through it."""

import time
from dataclasses import dataclass

from graphql import get_named_type, is_object_type

from nuqta.api.schema import schema

GRAPH = schema._schema
ROOTS = {
    name: (operation, field)
    for operation, root in (("query", GRAPH.query_type), ("mutation", GRAPH.mutation_type))
    for name, field in root.fields.items()
}
PASSWORD = "a long password"
YEAR = {"kind": "SHORT_ANSWER", "text": "When did Morocco become independent?", "reference": "In 1956.", "maxScore": 2}
BLOOD = {
    "kind": "SHORT_ANSWER",
    "text": "What does blood do?",
    "reference": "It carries oxygen and fights infection.",
    "ideas": [
        {"wordings": "carries oxygen", "points": 1},
        {"wordings": "fights infection || kills germs", "points": 1},
    ],
    "maxScore": 2,
}
CITY = {
    "kind": "CHOICE",
    "text": "The capital?",
    "choices": ["Fez", "Rabat", "Agadir"],
    "rightChoices": [1],
    "maxScore": 1,
}


class RefusedError(Exception):
    """Its text is the error's code."""


def _everything(kind):
    kind = get_named_type(kind)
    if not is_object_type(kind):
        return ""
    return "{" + " ".join(name + _everything(field.type) for name, field in kind.fields.items()) + "}"


class Client:
    """`client.exam(examId=1)` calls that root field. Each client has cookies of its own, like a browser."""

    def __init__(self, http):
        self.http = http

    def __getattr__(self, name):
        operation, field = ROOTS[name]

        def call(**arguments):
            declared = ", ".join(f"${key}: {field.args[key].type}" for key in arguments)
            passed = ", ".join(f"{key}: ${key}" for key in arguments)
            head = f"{operation}({declared}) {{ {name}({passed})" if arguments else f"{operation} {{ {name}"
            body = {"query": f"{head} {_everything(field.type)} }}", "variables": arguments}
            reply = self.http.post("/graphql", json=body).json()
            if "errors" in reply:
                raise RefusedError(reply["errors"][0]["extensions"]["code"], reply["errors"][0]["message"])
            return reply["data"][name]

        return call


class Pupil(Client):
    def __init__(self, http, link, **identity):
        super().__init__(http)
        (self.joinByCode if "code" in identity else self.joinByName)(link=link, **identity)
        self.attempt_id = self.desk(link=link)["attemptId"]

    def write(self, texts, *, submits=False, at=None):
        at = at or time.time() * 1000
        drafts = [{"questionId": key, "text": text, "editedAt": at} for key, text in texts.items()]
        return self.saveDrafts(attemptId=self.attempt_id, drafts=drafts, submits=submits)


@dataclass
class Given:
    """An exam that is open to a class."""

    teacher: Client
    connect: object
    exam: int
    questions: list
    school_class: int
    pupils: list
    sitting: int
    link: str

    def pupil(self, place):
        return Pupil(self.connect(), self.link, code=self.pupils[place]["code"])

    def sit(self, *papers, closes=True):
        """Each paper is one pupil's texts, in the order of the questions."""
        for place, paper in enumerate(papers):
            texts = [paper] if isinstance(paper, str) else paper
            self.pupil(place).write(dict(zip(self.questions, texts, strict=False)), submits=True)
        if closes:
            self.teacher.closeSitting(sittingId=self.sitting)
        return self.graded()

    def graded(self):
        deadline = time.monotonic() + 600
        while self.teacher.grading(examId=self.exam)["isBusy"]:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return self

    def groups(self, question=0):
        return self.graded().teacher.marking(questionId=self.questions[question])

    def group(self, text, question=0):
        return next(group for group in self.groups(question) if any(m["text"] == text for m in group["members"]))

    def mark(self, text, score, question=0):
        return self.teacher.mark(answerIds=self.group(text, question)["answerIds"], score=score)

    def rows(self):
        return self.graded().teacher.gradebook(sittingId=self.sitting)

    def scores(self, question=0):
        return [row["cells"][question]["score"] for row in self.rows() if row["cells"]]

    def release(self):
        self.graded().teacher.releaseResults(sittingId=self.sitting)

    def results(self, place):
        return Client(self.connect()).results(link=self.link, code=self.pupils[place]["code"])

    def to_another_class(self, size=4):
        return open_to_class(self.teacher, self.connect, self.exam, self.questions, size)


def open_to_class(teacher, connect, exam, questions, size):
    school_class = teacher.createClass(name="Class", pupils=[f"Pupil {number + 1}" for number in range(size)])
    sitting = teacher.giveExam(examId=exam, classId=school_class)
    link = teacher.sittingLink(sittingId=sitting)["url"].rsplit("/", 1)[1]
    pupils = teacher.roster(classId=school_class)["pupils"]
    return Given(teacher, connect, exam, questions, school_class, pupils, sitting, link)


def give(teacher, connect, *contents, size=6, **settings):
    exam = teacher.createExam(settings={"title": "Test", **settings})
    questions = [teacher.addQuestion(examId=exam, content=content) for content in contents]
    return open_to_class(teacher, connect, exam, questions, size)
