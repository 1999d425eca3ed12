"""One question's answers, with equal ones read once, and those that say the same thing grouped."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from threadpoolctl import threadpool_limits

from nuqta.answers.evidence import Evidence, examine
from nuqta.answers.gists import Gist
from nuqta.answers.key import Key, build_key
from nuqta.encoders.multilingual import Encoder
from nuqta.estimators.arrays import Floats
from nuqta.exam import Answer, Question
from nuqta.text.passage import sameness_key

Progress = Callable[[int, int], object]  # answers read so far, and in all
_MOST_STAND_INS = 3
_MOST_THREADS = 8


@dataclass(frozen=True, eq=False)
class Sheet:
    """The lists run in parallel, in an order that does not depend on the order of the rows."""

    question: Question
    key: Key
    twins: list[list[Answer]]  # equal answers
    evidence: list[Evidence]

    @cached_property
    def groups(self) -> list[list[int]]:
        """Places in the lists, by what the answers say: the largest group first, and in each its commonest answer."""
        by_gist: dict[Gist, list[int]] = defaultdict(list)
        for at in sorted(range(len(self.twins)), key=lambda at: (-len(self.twins[at]), len(self.evidence[at].words))):
            by_gist[self.evidence[at].gist].append(at)
        return sorted(by_gist.values(), key=lambda group: -sum(len(self.twins[at]) for at in group))

    @property
    def has_reference(self) -> bool:
        return any(reference.offset is not None for reference in self.key.references)

    def marked_shares(self) -> Floats:
        """The mean of the teacher's marks on equal answers, as a share of the maximum. NaN where there are none."""
        return np.array([_mean_mark(twins) / self.question.max_score for twins in self.twins])


def read_sheets(
    questions: Sequence[Question], answers: Sequence[Answer], encoder: Encoder, progress: Progress | None = None
) -> list[Sheet]:
    grouped: dict[str, dict[str, list[Answer]]] = defaultdict(lambda: defaultdict(list))
    for answer in answers:
        grouped[answer.question_id][sameness_key(answer.answer)].append(answer)
    asked = sorted((question for question in questions if question.question_id in grouped), key=lambda q: q.question_id)
    all_twins = [[twins for _, twins in sorted(grouped[question.question_id].items())] for question in asked]
    # The encoder releases the interpreter lock, so threads keep every core busy. BLAS threads would only compete.
    with threadpool_limits(1), ThreadPoolExecutor(min(_MOST_THREADS, os.cpu_count() or 1)) as pool:
        try:
            keys = pool.map(
                lambda question, own: build_key(question, encoder, _stand_ins(question, own)), asked, all_twins
            )
            sheets = [Sheet(*parts, []) for parts in zip(asked, keys, all_twins, strict=True)]
            tasks = [(sheet, twins) for sheet in sheets for twins in sheet.twins]
            examined = pool.map(lambda task: examine(usual_wording(task[1]), task[0].key, encoder), tasks)
            done = 0
            for (sheet, twins), evidence in zip(tasks, examined, strict=True):
                sheet.evidence.append(evidence)
                done += len(twins)
                if progress:
                    progress(done, len(answers))
        finally:
            pool.shutdown(cancel_futures=True)
    return sheets


def usual_wording(twins: Sequence[Answer]) -> str:
    counts = Counter(answer.answer for answer in twins)
    return min(counts, key=lambda text: (-counts[text], -len(text), text))


def _mean_mark(twins: Sequence[Answer]) -> float:
    marks = sorted(answer.score for answer in twins if answer.score is not None)
    return sum(marks) / len(marks) if marks else np.nan


def _stand_ins(question: Question, all_twins: Sequence[Sequence[Answer]]) -> list[str]:
    """The commonest answers with full marks; among equally common ones, those of middling length."""
    full = [twins for twins in all_twins if _mean_mark(twins) >= question.max_score - 1e-9 and twins[0].answer.strip()]
    if not full or question.reference.strip() or question.ideas.strip():
        return []
    lengths = {id(twins): len(usual_wording(twins)) for twins in full}
    usual = np.quantile(list(lengths.values()), 0.25)
    full.sort(key=lambda twins: (-len(twins), abs(lengths[id(twins)] - usual)))
    return [usual_wording(twins) for twins in full[:_MOST_STAND_INS]]
