"""What the rest of the exam says about an answer: the words that pupils use for this question and for no other."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from nuqta.answers import bags
from nuqta.answers.evidence import Evidence
from nuqta.estimators.arrays import Floats

_USUAL_SHARE = 0.02  # of unrelated answers that have a given stem, before any are seen
_USUAL_WEIGHT = 30  # answers


class ExamVocabulary:
    """How many of an exam's distinct answers have each stem."""

    def __init__(self, questions: Sequence[Sequence[Evidence]]) -> None:
        self.answers = sum(map(len, questions))
        self.counts = Counter(stem for answers in questions for answer in answers for stem in set(answer.stems))


def describe_class(answers: Sequence[Evidence], alone: Floats, exam: ExamVocabulary) -> Floats:
    """A row of measures for each of one question's distinct answers. `alone` is each one's estimate on its own."""
    size = len(answers)
    bag, columns = bags.count(answer.stems for answer in answers)
    rows, stems = bag.nonzero()
    counts = np.bincount(stems, minlength=len(columns))
    here = (counts - 1) / size  # leaving out the answer itself
    elsewhere = np.array([exam.counts[stem] for stem in columns]) - counts
    usual = (elsewhere + _USUAL_SHARE * _USUAL_WEIGHT) / (exam.answers - size + _USUAL_WEIGHT)
    typical = np.maximum(np.log((here + 0.01) / (usual + 0.01)), 0)
    lead = alone - alone.mean()
    merit = (np.bincount(stems, lead[rows], len(columns))[stems] - lead[rows]) / (counts[stems] + 2)

    def total(values: Floats) -> Floats:
        return np.bincount(rows, values, size).astype(np.float64)

    sentences = np.array([answer.vectors[-1] for answer in answers], dtype=np.float64)
    trusted = np.exp(6 * lead)
    others = trusted @ sentences - trusted[:, None] * sentences
    measures = np.column_stack(
        [
            np.log1p(total(typical[stems])),
            np.log1p(total((np.sqrt(here) * typical)[stems])),
            total((here * typical)[stems]) / (here @ typical + 1e-9),
            np.log1p(5 * total(np.maximum(merit, 0) * typical[stems])),
            (sentences * others).sum(axis=1) / (np.linalg.norm(others, axis=1) + 1e-9),
        ]
    )
    whole_class = [alone.mean(), np.quantile(alone, 0.85), np.log1p(min(exam.answers - size, 200))]
    return np.column_stack([alone, measures, measures - measures.mean(axis=0), np.tile(whole_class, (size, 1))])
