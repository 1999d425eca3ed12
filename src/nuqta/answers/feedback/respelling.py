"""Moving findings to an equal answer that was typed another way."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from nuqta.answers.feedback.findings import Findings
from nuqta.exam import Finding
from nuqta.text.english import ENGLISH
from nuqta.text.normalize import clean
from nuqta.text.tokens import tokenize

Placed = TypeVar("Placed", bound=Finding)


def respelled(findings: Findings, usual: str, typed: str) -> Findings:
    """Equal answers have the same folded letters, so a place is a count of those."""
    old, new = (tokenize(clean(text), ENGLISH) for text in (usual, typed))
    old_counts, new_counts = (
        [0, *accumulate(len(t.word.folded.replace(" ", "")) for t in text)] for text in (old, new)
    )
    starts, ends = [token.start for token in old], [token.end for token in old]

    def moved(finding: Placed) -> Placed:
        before, through = old_counts[bisect_left(starts, finding.start)], old_counts[bisect_right(ends, finding.end)]
        start, end = new[bisect_right(new_counts, before) - 1].start, new[bisect_left(new_counts, through) - 1].end
        return replace(finding, text=typed[start:end], start=start, end=end)

    return replace(
        findings,
        ideas=tuple(replace(idea, shown_by=tuple(map(moved, idea.shown_by))) for idea in findings.ideas),
        strays=tuple(replace(stray, place=moved(stray.place)) for stray in findings.strays),
        interchanged=tuple(map(moved, findings.interchanged)),
        contradictions=tuple(map(moved, findings.contradictions)),
    )
