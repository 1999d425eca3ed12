"""Giving each of a question's marks its feedback."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from nuqta.answers.evidence import Evidence
from nuqta.answers.feedback import comments
from nuqta.answers.feedback.explanation import Explanation, Standard, explain, standard_of
from nuqta.answers.feedback.respelling import respelled
from nuqta.answers.feedback.wording import Sentence, Wording
from nuqta.answers.key import Key
from nuqta.answers.sheets import Sheet, usual_wording
from nuqta.exam import Mark

_Written = dict[tuple[Evidence, str, float], tuple[Explanation, Sentence]]
# A new mark leaves most feedback as it was, so a question's last is kept for as long as its key is.
_LAST_WRITTEN: WeakKeyDictionary[Key, tuple[tuple[Standard, Wording], _Written]] = WeakKeyDictionary()


def annotate(sheet: Sheet, marks: Sequence[Sequence[Mark]], wording: Wording) -> Iterator[Mark]:
    """`marks` run in parallel with the sheet's twins."""
    top, standard = sheet.question.max_score, _standard(sheet, marks)
    last = _LAST_WRITTEN.get(sheet.key)
    earlier = last[1] if last and last[0] == (standard, wording) else {}
    written: _Written = {}
    for twins, evidence, own in zip(sheet.twins, sheet.evidence, marks, strict=True):
        usual = usual_wording(twins)
        for answer, mark in zip(twins, own, strict=True):
            if mark.score is None:
                yield mark
                continue
            text, share = answer.answer, mark.score / top
            case = evidence, text, share
            if not (known := written.get(case) or earlier.get(case)):
                findings = evidence.findings if text == usual else respelled(evidence.findings, usual, text)
                explanation = explain(findings, evidence.verdict.reason, share, top, standard)
                known = explanation, comments.write(explanation, findings, share, wording)
            written[case] = known
            yield _explained(mark, *known)
    _LAST_WRITTEN[sheet.key] = (standard, wording), written


def _explained(mark: Mark, explanation: Explanation, sentences: Sentence) -> Mark:
    return replace(
        mark,
        reason=mark.reason or explanation.reason,
        feedback=explanation.feedback,
        ideas=explanation.ideas,
        contradictions=explanation.contradictions,
        comment=sentences.comment,
        hint=sentences.hint,
    )


def _standard(sheet: Sheet, marks: Sequence[Sequence[Mark]]) -> Standard:
    top = sheet.question.max_score
    pairs = zip(sheet.marked_shares().tolist(), sheet.evidence, strict=True)
    by_teacher = [(share, evidence.findings, evidence.stems) for share, evidence in pairs if share >= 0]
    # Where a fact or a list is asked for, an extra word that many pupils share is a shared mistake.
    is_open = not any(reference.fact or reference.ideas.is_list for reference in sheet.key.references)
    marked = zip(marks, sheet.evidence, strict=True) if is_open else ()
    by_model = [((mark.score or 0) / top, evidence.stems) for (mark, *_), evidence in marked]
    return standard_of(by_teacher, by_model)
