"""Giving each of a question's marks its feedback."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nuqta.answers.feedback import comments
from nuqta.answers.feedback.explanation import WELL_MARKED, Standard, explain, standard_of
from nuqta.answers.feedback.respelling import respelled
from nuqta.answers.feedback.wording import Wording
from nuqta.answers.sheets import Sheet, usual_wording
from nuqta.exam import Mark, Reason


def annotate(sheet: Sheet, marks: Sequence[Sequence[Mark]], wording: Wording) -> Iterator[Mark]:
    """`marks` run in parallel with the sheet's twins."""
    top, standard = sheet.question.max_score, class_standard(sheet, marks)
    for twins, evidence, own in zip(sheet.twins, sheet.evidence, marks, strict=True):
        usual = usual_wording(twins)
        written: dict[tuple[str, float], dict[str, object]] = {}
        for answer, mark in zip(twins, own, strict=True):
            if mark.score is None:
                yield mark
                continue
            if (case := (answer.answer, mark.score)) not in written:
                findings = (
                    evidence.findings if answer.answer == usual else respelled(evidence.findings, usual, answer.answer)
                )
                explanation = explain(findings, evidence.verdict.reason, mark.score / top, top, standard)
                comment, hint = comments.write(explanation, findings, mark.score / top, wording)
                written[case] = {
                    "reason": explanation.reason,
                    "feedback": explanation.feedback,
                    "ideas": explanation.ideas,
                    "contradictions": explanation.contradictions,
                    "comment": comment,
                    "hint": hint,
                }
            kept = {"reason": mark.reason} if mark.reason is Reason.SAME_AS_MARKED else {}
            yield replace(mark, **written[case] | kept)  # type: ignore[arg-type]


def class_standard(sheet: Sheet, marks: Sequence[Sequence[Mark]]) -> Standard:
    top = sheet.question.max_score
    pairs = zip(sheet.marked_shares().tolist(), sheet.evidence, strict=True)
    by_teacher = [(share, evidence.findings, evidence.stems) for share, evidence in pairs if share >= 0]
    # Where a fact or a list is asked for, an extra word that many pupils share is a shared mistake.
    is_open = not any(reference.fact or reference.ideas.is_list for reference in sheet.key.references)
    by_model = (
        evidence.stems
        for evidence, (mark, *_) in zip(sheet.evidence, marks, strict=True)
        if is_open and (mark.score or 0) >= WELL_MARKED * top
    )
    return standard_of(by_teacher, by_model)
