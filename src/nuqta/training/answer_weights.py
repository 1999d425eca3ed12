"""Rebuilding the short-answer grader's weights: `python -m nuqta.training.answer_weights DATA OUT`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from nuqta.answers.classmates import ExamVocabulary
from nuqta.answers.decisions import level_features
from nuqta.answers.evidence import Evidence
from nuqta.answers.learning import Lesson, forecast, prepare_lessons
from nuqta.answers.levels import FEATURES, level_of, levels_of
from nuqta.answers.prior import Weights, class_rows, feature_rows, save_weights
from nuqta.estimators.arrays import Floats
from nuqta.estimators.choice import Choices, fit_choices
from nuqta.estimators.kernel_ridge import KernelRidge, fit_kernel_ridge
from nuqta.training.answer_data import FOLDS, SET_WEIGHTS, TrainingSet, fold_of, read_training_set

_TOTAL_WEIGHT = 2000  # of a set whose weight is 1, which fixes the scale of the penalties
_MARKED_PER_QUESTION = (0, 3, 10, 30)


@dataclass(frozen=True)
class _Class:
    """One question's distinct attempts."""

    evidence: list[Evidence]
    credit: Floats
    weight: float  # of each
    exam: ExamVocabulary


def train(sets: Sequence[TrainingSet]) -> Weights:
    classes = [one for training_set in sets if SET_WEIGHTS[training_set.name] for one in _classes(training_set)]
    alone = _fit([(feature_rows(c.evidence), c.credit, c.weight) for c in classes], penalty=3)
    random = np.random.default_rng(0)
    corrections = []
    for whole in classes:
        for part in _kinds_of_class(whole, random):
            estimates = alone.predict(feature_rows(part.evidence))
            corrections.append((class_rows(part.evidence, estimates, part.exam), part.credit - estimates, part.weight))
    weights = Weights(alone, _fit(corrections, penalty=3), np.zeros(FEATURES))
    choices = [choice for training_set in sets for choice in _simulate_marking(training_set, weights, random)]
    return replace(weights, levels=fit_choices(choices, start=np.eye(FEATURES)[0], stiffness=3))


def _classes(training_set: TrainingSet) -> Iterator[_Class]:
    attempts = [
        [(answer, group) for answer, group in zip(sheet.evidence, sheet.groups, strict=True) if answer.is_attempt]
        for sheet in training_set.sheets
    ]
    exam = ExamVocabulary([[answer for answer, _ in pairs] for pairs in attempts])
    weight = SET_WEIGHTS[training_set.name] * _TOTAL_WEIGHT / exam.answers
    for pairs in attempts:
        credit = [np.mean([training_set.credit[answer.answer_id] for answer in group]) for _, group in pairs]
        yield _Class([answer for answer, _ in pairs], np.array(credit), weight, exam)


def _kinds_of_class(whole: _Class, random: np.random.Generator) -> Iterator[_Class]:
    """The class as it is, then a weak and a strong one with no other questions: the model must not grade on a curve."""
    yield replace(whole, weight=0.8 * whole.weight)
    ranked = np.argsort(whole.credit + random.normal(0, 0.3, len(whole.credit)))
    for rows in np.array_split(ranked, 2):
        evidence = [whole.evidence[row] for row in rows]
        yield _Class(evidence, whole.credit[rows], 0.2 * whole.weight, ExamVocabulary([evidence]))


def _fit(parts: Sequence[tuple[Floats, Floats, float]], *, penalty: float) -> KernelRidge:
    rows, targets = (np.concatenate([part[column] for part in parts]) for column in (0, 1))
    weights = np.concatenate([np.full(len(credit), weight) for _, credit, weight in parts])
    return fit_kernel_ridge(rows, targets, weights, centres=600, penalty=penalty, linear_penalty=3000)


def _simulate_marking(training_set: TrainingSet, weights: Weights, random: np.random.Generator) -> Iterator[Choices]:
    """Forecasts for unmarked answers, at several stages of marking, beside the marks that they really got."""
    lessons = prepare_lessons(training_set.sheets, weights)
    weight = _TOTAL_WEIGHT / sum(len(lesson.marks) for lesson in lessons) / len(_MARKED_PER_QUESTION)
    for count in _MARKED_PER_QUESTION:
        partly = [_partly_marked(lesson, count, random) for lesson in lessons]
        for whole, lesson, (refined, _) in zip(lessons, partly, forecast(partly), strict=True):
            hidden = np.isnan(lesson.marks)
            if hidden.any() and (count or lesson.sheet.has_reference):
                chosen = level_of(whole.marks[hidden], levels_of(lesson.sheet.question))
                yield Choices(level_features(lesson, refined)[hidden], chosen, weight)


def _partly_marked(lesson: Lesson, count: int, random: np.random.Generator) -> Lesson:
    return replace(lesson, marks=np.where(random.permutation(len(lesson.marks)) < count, lesson.marks, np.nan))


def without_fold(sets: Sequence[TrainingSet], fold: int) -> list[TrainingSet]:
    return [
        replace(s, sheets=[sheet for sheet in s.sheets if fold_of(s.name, sheet.question.question_id) != fold])
        for s in sets
    ]


def main(
    data: Annotated[Path, typer.Argument(help="The folder that holds a folder for each set.")],
    out: Annotated[Path, typer.Argument(help="The folder for the weights.")],
    folds: Annotated[
        Path | None, typer.Option(help="Also write FOLDS/<n>/answers, each trained without a fifth of the questions.")
    ] = None,
) -> None:
    sets = [read_training_set(data / name) for name in SET_WEIGHTS]
    save_weights(train(sets), out)
    for fold in range(FOLDS) if folds else ():
        save_weights(train(without_fold(sets, fold)), Path(folds or "") / str(fold) / "answers")


if __name__ == "__main__":
    typer.run(main)
