"""Model-written, model-labelled cases of each kind of finding."""

import json
from pathlib import Path

import nuqta


def failures(paths):
    lines = [line for path in paths for line in path.read_text(encoding="utf-8").splitlines()]
    cases = [{**json.loads(line), "question_id": number, "answer_id": number} for number, line in enumerate(lines, 1)]
    return len(cases), [
        case["answer"] for case, mark in zip(cases, nuqta.grade(cases, cases), strict=True) if not holds(case, mark)
    ]


def holds(case, mark):
    for kind, wanted in case["feedback"].items():
        found = " ".join(finding.text for finding in getattr(mark.feedback, kind)).casefold()
        is_named = all(word.casefold() in found for word in wanted) if wanted else not found
        if not is_named or any(word.casefold() in found for word in case.get("never", [])):
            return False
    return True


def test_nine_cases_in_ten_hold():
    count, failed = failures(sorted((Path(__file__).parent / "cases").glob("*.jsonl")))
    assert count > 300 and len(failed) <= 0.1 * count, failed


def test_the_shared_cases_hold(shared):
    assert failures([shared / "cases" / "feedback.jsonl"])[1] == []
