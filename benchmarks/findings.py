"""Precision and recall of the four findings on constructed answers, and how often real full-mark answers get one."""

from collections import Counter
from dataclasses import astuple, fields
from pathlib import Path

from edits import SETS, Edit, Span, construct, read_rows

import nuqta
from nuqta.answers.sheets import Reader
from nuqta.encoders.multilingual import load_encoder
from nuqta.formats.exam_tables import read_exam

KINDS = [field.name for field in fields(nuqta.Feedback)]
SEED = 1  # the rules were developed on seed 0
HARD = "add from the course"
REAL_SETS = ["ar-asag", "moroccan-history", "mohler", "scientsbank"]


def grade_alone(cases: list[tuple[str, str, str]]) -> dict[tuple[str, str, str], nuqta.Mark]:
    """Each answer as the only one to its question, so that no classmate helps."""
    rows = [
        {
            "question_id": n,
            "answer_id": n,
            "question": question,
            "reference": reference,
            "answer": answer,
            "max_score": 5,
        }
        for n, (question, reference, answer) in enumerate(cases)
    ]
    return dict(zip(cases, nuqta.grade(rows, rows), strict=True))


def overlaps(finding: nuqta.Finding, spans: list[Span]) -> bool:
    return any(finding.start < end and start < finding.end for start, end in spans)


def judged(edits: list[Edit]) -> list[tuple[Edit, str, list[tuple[nuqta.Finding, bool]]]]:
    """By edit and kind: the findings, and whether each is right. Wrong ones that predate the edit are left out."""
    texts = {(edit.question, edit.reference, text) for edit in edits for text in (edit.original, edit.answer)}
    marks = grade_alone(sorted(texts))
    results = []
    for edit in edits:
        before, after = (marks[edit.question, edit.reference, text].feedback for text in (edit.original, edit.answer))
        for kind in KINDS:
            right, old = edit.faults.get(kind, []) + edit.allowed.get(kind, []), {f.text for f in getattr(before, kind)}
            found = [(finding, overlaps(finding, right)) for finding in getattr(after, kind)]
            results.append((edit, kind, [(finding, ok) for finding, ok in found if ok or finding.text not in old]))
    return results


def report_constructed(data: Path, seed: int = SEED) -> None:
    print("| language | finding | faults put in | precision | recall |\n|---|---|---|---|---|")
    for language in SETS:
        counts: dict[str, Counter[str]] = {}
        for edit, kind, found in judged(construct(data, language, seed)):
            if edit.name != HARD or kind == "irrelevant_terms":
                count = counts.setdefault(kind + ", from the same course" * (edit.name == HARD), Counter())
                count.update(reported=len(found), right=sum(ok for _, ok in found))
                if kind in edit.faults:
                    count.update(faults=1, caught=any(overlaps(finding, edit.faults[kind]) for finding, _ in found))
        for kind, c in sorted(counts.items()):
            figures = f"{c['faults']} | {c['right'] / max(1, c['reported']):.2f} | {c['caught'] / c['faults']:.2f}"
            print(f"| {language} | {kind.replace('_', ' ')} | {figures} |", flush=True)


def report_full_marks(data: Path) -> None:
    """No mark is shown to Nuqta. Every finding counts as false, though a lenient marker may have passed over a gap."""
    print("| set | full-mark answers | with a finding before the mark | with one in the output |\n|---|---|---|---|")
    for name in REAL_SETS:
        rows = read_rows(data / name / "answers.csv")
        questions, answers = read_exam(data / name / "questions.csv", [{**row, "score": ""} for row in rows])
        top = {question.question_id: question.max_score for question in questions}
        full = {row["answer_id"] for row in rows if float(row["score"]) == top[row["question_id"]]}
        before = sum(
            len(full.intersection(answer.answer_id for answer in twins))
            for sheet in Reader(load_encoder()).read(questions, answers)
            for twins, evidence in zip(sheet.twins, sheet.evidence, strict=True)
            if evidence.findings.are_evident
        )
        after = sum(has_finding(mark) for mark in nuqta.grade(questions, answers) if mark.answer_id in full)
        print(f"| {name} | {len(full)} | {before / len(full):.3f} | {after / len(full):.3f} |", flush=True)


def has_finding(result) -> bool:
    return any(astuple(result.feedback)) or bool(result.contradictions)
