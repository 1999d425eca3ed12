"""One question's answers, grouped so that equal answers are read and graded once."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from nuqta.answers.evidence import Evidence, examine
from nuqta.answers.key import Key, build_key
from nuqta.encoders.multilingual import Encoder
from nuqta.estimators.arrays import Floats
from nuqta.exam import Answer, Question
from nuqta.text.passage import sameness_key

Progress = Callable[[int, int], object]  # answers read so far, and in all
_MOST_STAND_INS = 3
_MOST_THREADS = 8


@dataclass(frozen=True, slots=True, eq=False)
class Sheet:
    """The lists run in parallel, in an order that does not depend on the order of the rows."""

    question: Question
    key: Key
    groups: list[list[Answer]]
    evidence: list[Evidence]

    @property
    def has_reference(self) -> bool:
        return any(reference.offset is not None for reference in self.key.references)

    def marked_shares(self) -> Floats:
        """The mean of the teacher's marks for each group, as a share of the maximum. NaN where there are none."""
        return np.array([_mean_mark(group) / self.question.max_score for group in self.groups])


def read_sheets(
    questions: Sequence[Question], answers: Sequence[Answer], encoder: Encoder, progress: Progress | None = None
) -> list[Sheet]:
    grouped: dict[str, dict[str, list[Answer]]] = defaultdict(lambda: defaultdict(list))
    for answer in answers:
        grouped[answer.question_id][sameness_key(answer.answer)].append(answer)
    asked = sorted((question for question in questions if question.question_id in grouped), key=lambda q: q.question_id)
    groups = [[group for _, group in sorted(grouped[question.question_id].items())] for question in asked]
    # The encoder releases the interpreter lock, so threads keep every core busy. BLAS threads would only compete.
    with threadpool_limits(1), ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
        try:
            keys = pool.map(
                lambda question, own: build_key(question, encoder, _stand_ins(question, own)), asked, groups
            )
            sheets = [Sheet(*parts, []) for parts in zip(asked, keys, groups, strict=True)]
            tasks = [(sheet, group) for sheet in sheets for group in sheet.groups]
            examined = pool.map(lambda task: examine(usual_wording(task[1]), task[0].key, encoder), tasks)
            done = 0
            for (sheet, group), evidence in zip(tasks, examined, strict=True):
                sheet.evidence.append(evidence)
                done += len(group)
                if progress:
                    progress(done, len(answers))
        finally:
            pool.shutdown(cancel_futures=True)
    return sheets


def usual_wording(group: Sequence[Answer]) -> str:
    counts = Counter(answer.answer for answer in group)
    return min(counts, key=lambda text: (-counts[text], -len(text), text))


def _mean_mark(group: Sequence[Answer]) -> float:
    marks = sorted(answer.score for answer in group if answer.score is not None)
    return sum(marks) / len(marks) if marks else np.nan


def _stand_ins(question: Question, groups: Sequence[Sequence[Answer]]) -> list[str]:
    """The commonest answers with full marks; among equally common ones, those of middling length."""
    full = [group for group in groups if _mean_mark(group) >= question.max_score - 1e-9 and group[0].answer.strip()]
    if not full or question.reference.strip():
        return []
    lengths = {id(group): len(usual_wording(group)) for group in full}
    usual = np.quantile(list(lengths.values()), 0.25)
    full.sort(key=lambda group: (-len(group), abs(lengths[id(group)] - usual)))
    return [usual_wording(group) for group in full[:_MOST_STAND_INS]]
