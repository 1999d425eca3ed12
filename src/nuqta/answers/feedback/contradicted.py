"""The words with which an answer contradicts the reference, beside those that it should have had."""

import numpy as np

from nuqta.answers import places
from nuqta.answers.comparison import Comparison
from nuqta.answers.feedback.coverage import Coverage
from nuqta.answers.layout import Flags, ranges
from nuqta.answers.rules.contradictions import opposite, rival_numbers
from nuqta.answers.rules.verdict import Verdict
from nuqta.exam import Contradiction, Reason
from nuqta.text.passage import Passage

_LONGEST_WRONG_NAME = 4  # terms
_MOST_NUMBERS = 10

_Pair = tuple[places.Span, places.Span]  # in the answer, and in the reference


def find_contradictions(
    comparison: Comparison, verdict: Verdict, coverage: Coverage, typed: str
) -> tuple[Contradiction, ...]:
    reference, answer = comparison.reference, comparison.answer
    wrong_replies = (idea for idea in reference.ideas.replies if coverage.is_wrong[idea])
    pairs = [(answer.typed_span(0, 0), reference.ideas.spans[idea]) for idea in wrong_replies]
    if not pairs and reference.says_yes is not None and comparison.reply is (not reference.says_yes):
        pairs.append((answer.typed_span(0, 0), reference.passage.typed_span(0, 0)))
    elif verdict.reason is Reason.WRONG_NUMBER:
        pairs += _numbers(comparison, verdict)
    elif verdict.reason is Reason.WRONG_FACT:
        pairs += _names(comparison, verdict, coverage)
    elif verdict.reason in (Reason.NEGATED, Reason.OPPOSITE):
        pairs += _denials(comparison, verdict)
    return tuple(Contradiction(typed[start:end], start, end, reference.place(right)) for (start, end), right in pairs)


def _numbers(comparison: Comparison, verdict: Verdict) -> list[_Pair]:
    """Each wrong number with the first rival that no earlier one took, or with the unit that it was wrongly given."""
    pairs, taken = [], set()
    for row in verdict.faulted[:_MOST_NUMBERS]:
        if comparison.found[row]:
            first = int(comparison.matches[row].argmax())
            run = (first, min(first + 1, len(comparison.extra) - 1))
        elif (column := next((c for c in rival_numbers(comparison, row) if c not in taken), None)) is not None:
            taken.add(column)
            run = (column, column)
        else:
            continue
        said = places.phrase_span(comparison.answer, *run)
        pairs.append((said, places.phrase_span(comparison.reference.passage, row, row)))
    return pairs


def _names(comparison: Comparison, verdict: Verdict, coverage: Coverage) -> list[_Pair]:
    """Only where one short phrase stands in the fact's place: a longer answer may be about something else."""
    rows = list(verdict.faulted)
    said: Flags = coverage.left | comparison.matches[rows].any(axis=0)
    runs = places.runs_of(said, comparison.segments, comparison.answer)
    if not rows or len(runs) != 1 or not coverage.left.any() or said.sum() > _LONGEST_WRONG_NAME:
        return []
    wrong = _name_span(comparison.answer, *runs[0])
    return [(wrong, _name_span(comparison.reference.passage, rows[0], rows[-1]))]


def _name_span(passage: Passage, first: int, last: int) -> places.Span:
    """With the "ibn" that opens it, though the right name has one too."""
    before = passage.terms[first - 1].word if first else None
    return places.phrase_span(passage, first - bool(before and before.folded in before.language.name_links), last)


def _denials(comparison: Comparison, verdict: Verdict) -> list[_Pair]:
    """For each idea, the statement that negates it or has its opposite."""
    reference, answer = comparison.reference, comparison.answer
    pairs = []
    for idea in np.unique(reference.ideas.of_term[list(verdict.faulted)]).tolist():
        rows = [row for row in verdict.faulted if reference.ideas.of_term[row] == idea]
        poles = {opposite(pole) for row in rows if (pole := reference.passage.terms[row].word.pole)}
        is_opposed = np.array([term.word.pole in poles for term in answer.terms], dtype=np.bool_)
        support = np.bincount(comparison.segments, comparison.matches[rows].any(axis=0) + 2 * is_opposed)
        if support.any():
            said = ranges(comparison.segments)[support.argmax()]
            pairs.append((places.statement_span(answer, said[0], said[-1]), reference.ideas.statements[idea]))
    return pairs
