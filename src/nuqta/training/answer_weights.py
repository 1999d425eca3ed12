"""Rebuilding the short-answer grader's weights: `python -m nuqta.training.answer_weights DATA OUT`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from nuqta.answers.classmates import ExamVocabulary
from nuqta.answers.decisions import observed_choices
from nuqta.answers.evidence import Evidence
from nuqta.answers.learning import Lesson, forecast, prepare_lessons
from nuqta.answers.levels import FEATURES, REGIMES, regime_of
from nuqta.answers.prior import Weights, class_rows, feature_rows, save_weights
from nuqta.answers.sheets import Sheet
from nuqta.estimators.arrays import Floats
from nuqta.estimators.choice import Choices, fit_choices
from nuqta.estimators.kernel_ridge import KernelRidge, fit_kernel_ridge
from nuqta.training.answer_data import CALIBRATION_WEIGHTS, FOLDS, SET_WEIGHTS, TrainingSet, fold_of, read_training_set

_TOTAL_WEIGHT = 2000  # of a set whose weight is 1, which fixes the scale of the penalties
_MARKED_PER_QUESTION = (0, 3, 10, 25, 40)


@dataclass(frozen=True)
class _Class:
    """One question's distinct attempts."""

    evidence: list[Evidence]
    credit: Floats
    weight: float  # of each
    exam: ExamVocabulary


def train(sets: Sequence[TrainingSet]) -> Weights:
    """The calibration must see the errors that the estimates make on new questions, so it is fitted across folds."""
    random = np.random.default_rng(0)
    observed: list[list[Choices]] = [[] for _ in range(REGIMES)]
    unseen: dict[str, list[Lesson]] = {training_set.name: [] for training_set in sets}
    for fold in range(FOLDS):
        weights = train_estimates(without_fold(sets, fold))
        for training_set in sets:
            lessons = prepare_lessons(training_set.sheets, weights)
            unseen[training_set.name] += [lesson for lesson in lessons if _in_fold(training_set, lesson.sheet, fold)]
    for training_set in sets:
        lessons = unseen[training_set.name]
        weight = CALIBRATION_WEIGHTS[training_set.name] * _TOTAL_WEIGHT / sum(len(lesson.marks) for lesson in lessons)
        for scale in (lessons, [_out_of_two(lesson, training_set) for lesson in lessons]):
            for regime, choices in _simulate_marking(scale, weight, random):
                observed[regime] += choices
    levels = [fit_choices(choices, start=np.eye(FEATURES)[0], stiffness=4) for choices in observed]
    return replace(train_estimates(sets), levels=np.array(levels))


def train_estimates(sets: Sequence[TrainingSet]) -> Weights:
    classes = [one for training_set in sets if SET_WEIGHTS[training_set.name] for one in _classes(training_set)]
    alone = _fit([(feature_rows(c.evidence), c.credit, c.weight) for c in classes], penalty=30)
    random = np.random.default_rng(0)
    corrections = []
    for whole in classes:
        for part in _kinds_of_class(whole, random):
            estimates = alone.predict(feature_rows(part.evidence))
            corrections.append((class_rows(part.evidence, estimates, part.exam), part.credit - estimates, part.weight))
    return Weights(alone, _fit(corrections, penalty=4), np.zeros((REGIMES, FEATURES)))


def _classes(training_set: TrainingSet) -> Iterator[_Class]:
    attempts = [
        [(answer, group) for answer, group in zip(sheet.evidence, sheet.twins, strict=True) if answer.is_attempt]
        for sheet in training_set.sheets
    ]
    exam = ExamVocabulary([[answer for answer, _ in pairs] for pairs in attempts])
    weight = SET_WEIGHTS[training_set.name] * _TOTAL_WEIGHT / exam.answers
    for pairs in attempts:
        credit = [training_set.mean_credit(group) for _, group in pairs]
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


def _simulate_marking(
    lessons: Sequence[Lesson], weight: float, random: np.random.Generator
) -> Iterator[tuple[int, list[Choices]]]:
    """By regime, the forecasts for unmarked answers at several stages of marking, beside the marks they really got."""
    for count in _MARKED_PER_QUESTION:
        partly = [_partly_marked(lesson, count, random) for lesson in lessons]
        for whole, lesson, (refined, _) in zip(lessons, partly, forecast(partly), strict=True):
            if count or lesson.sheet.has_reference:
                seen = (lesson, refined, np.flatnonzero(np.isnan(lesson.marks)), whole.marks)
                yield regime_of(lesson.sheet.question, has_marks=count > 0), observed_choices([seen], weight)


def _out_of_two(lesson: Lesson, training_set: TrainingSet) -> Lesson:
    """The lesson as if marked 0, 1 or 2: a common scale, which none of the sets with references uses."""
    groups = [lesson.sheet.twins[row] for row in lesson.attempts]
    credit = np.array([training_set.mean_credit(group) for group in groups])
    question = replace(lesson.sheet.question, max_score=2, step=1)
    return replace(lesson, sheet=replace(lesson.sheet, question=question), marks=np.round(2 * credit) / 2)


def _partly_marked(lesson: Lesson, count: int, random: np.random.Generator) -> Lesson:
    return replace(lesson, marks=np.where(random.permutation(len(lesson.marks)) < count, lesson.marks, np.nan))


def _in_fold(training_set: TrainingSet, sheet: Sheet, fold: int) -> bool:
    return fold_of(training_set.name, sheet.question.question_id) == fold


def without_fold(sets: Sequence[TrainingSet], fold: int) -> list[TrainingSet]:
    return [replace(s, sheets=[sheet for sheet in s.sheets if not _in_fold(s, sheet, fold)]) for s in sets]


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
