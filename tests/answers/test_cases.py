"""Model-written, model-labelled cases of every kind of answer, in many subjects."""

import json
from pathlib import Path

import pytest

import nuqta

EXPECTATIONS = {
    "full": lambda share, flagged: share == 1 and not flagged,
    "high": lambda share, _: share >= 0.75,
    "half": lambda share, _: 0.375 <= share <= 0.625,
    "low": lambda share, _: share <= 0.25,
    "low_or_review": lambda share, flagged: share <= (0.5 if flagged else 0.25),
    "zero": lambda share, _: share == 0,
}


@pytest.fixture(scope="module")
def results():
    files = sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    cases = [{**json.loads(line), "question_id": number, "answer_id": number} for number, line in enumerate(lines, 1)]
    marks = nuqta.grade(cases, cases)
    failed = [
        (case, mark)
        for case, mark in zip(cases, marks, strict=True)
        if not EXPECTATIONS[case["expect"]](mark.score / case["max_score"], mark.needs_review)
    ]
    return len(cases), failed


def test_nineteen_cases_in_twenty_hold(results):
    count, failed = results
    assert count > 1000 and len(failed) <= 0.05 * count, [case["answer"] for case, _ in failed]


def test_no_failing_case_is_accepted_far_from_its_label(results):
    def is_far_off(case, mark):
        return mark.score < 1.4 if case["expect"] in ("full", "high") else mark.score > 0.6

    assert [case["answer"] for case, mark in results[1] if not mark.needs_review and is_far_off(case, mark)] == []
