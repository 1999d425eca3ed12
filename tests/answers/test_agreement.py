"""Guards against a fall in agreement, on a set that the weights were not trained on."""

from dataclasses import replace

import numpy as np
import pytest

import nuqta
from nuqta.formats.exam_tables import read_exam


@pytest.mark.parametrize(("shown_every", "least_pearson", "most_far_off"), [(None, 0.6, 0.1), (3, 0.72, 0.05)])
def test_marks_agree_with_human_markers(shared, shown_every, least_pearson, most_far_off):
    folder = shared / "data" / "short-answers" / "mohler"
    questions, answers = read_exam(folder / "questions.csv", folder / "answers.csv")
    given = [a if shown_every and i % shown_every == 0 else replace(a, score=None) for i, a in enumerate(answers)]
    pairs = [(a.score, m) for a, m in zip(answers, nuqta.grade(questions, given), strict=True) if m.source == "model"]
    assert np.corrcoef([(human, mark.expected) for human, mark in pairs], rowvar=False)[0, 1] > least_pearson
    far_off = [abs(human - mark.score) > 1.5 for human, mark in pairs if not mark.needs_review]
    assert len(far_off) > 0.3 * len(pairs) and np.mean(far_off) < most_far_off
