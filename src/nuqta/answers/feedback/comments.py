"""Two or three sentences for the pupil, and a hint that does not give the answer away."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from nuqta.answers.feedback.arabic import ARABIC
from nuqta.answers.feedback.english import ENGLISH
from nuqta.answers.feedback.explanation import WELL_MARKED, Explanation
from nuqta.answers.feedback.findings import Findings
from nuqta.answers.feedback.french import FRENCH
from nuqta.answers.feedback.wording import Sentence, Wording
from nuqta.answers.key import Key
from nuqta.exam import Finding, Idea, IdeaState, Reason
from nuqta.text.arabic import and_length

WORDINGS = {"ar": ARABIC, "fr": FRENCH, "en": ENGLISH}
_MOST_QUOTES = 3
_LONGEST_LIST = 120  # characters; up to this many, all of a list is quoted
_LONGEST_QUOTE = 160  # characters
_LONGEST_PRAISED = 50  # characters
_NOTHING_TO_BUILD_ON = (Reason.BLANK, Reason.NO_ATTEMPT, Reason.COPIED_QUESTION, Reason.OFF_TOPIC, Reason.HEDGED)
# Line breaks, and direction marks that would turn the rest of the sentence round.
_SPACING = re.compile("[\\s\x00-\x1f\u202a-\u202e\u2066-\u2069]+")


def wording_of(keys: Sequence[Key]) -> list[Wording]:
    """Each question's language. One that does not show it, such as "7 × 8 = ?", takes the exam's."""
    own = [_language(key) for key in keys]
    has_latin = any(
        len(token.text) > 1 and token.text.isalpha() for key in keys for token in key.question.passage.tokens
    )
    usual = Counter(filter(None, own)).most_common(1) or [("en" if has_latin else "ar", 0)]
    return [WORDINGS[code or usual[0][0]] for code in own]


def _language(key: Key) -> str | None:
    asked = [token for token in key.question.passage.tokens if token.text.isalpha() and len(token.text) > 1]
    words = asked or [t for reference in key.references for t in reference.passage.tokens if t.text.isalpha()]
    # An Arabic question may quote Latin terms at length; the reverse is rare.
    if 3 * sum(token.word.language.code == "ar" for token in words) >= len(words) > 0:
        return "ar"
    return key.latin.code if key.latin else "en" if len(asked) > 1 else None


def write(explanation: Explanation, findings: Findings, share: float, wording: Wording) -> Sentence:
    if share >= 1:
        opening, rest = wording.full, [_praise(explanation, findings, wording)]
    else:
        level = wording.most if share >= WELL_MARKED else wording.some if share > 0 else wording.none
        opening = wording.of_the_whole.get(explanation.reason, level) if explanation.reason else level
        rest = list(islice(_faults(explanation, findings, share, wording), 2))
        rest = rest or [Sentence(wording.ask_teacher, wording.ask_teacher)]
    return Sentence(*(" ".join([opening, *form]) for form in zip(*rest, strict=True)))


def _praise(explanation: Explanation, findings: Findings, wording: Wording) -> Sentence:
    if irrelevant := explanation.feedback.irrelevant_terms:
        return _filled(wording.irrelevant, wording, said=irrelevant)
    shown = [idea.shown_by for idea in explanation.ideas if idea.state is IdeaState.FOUND]
    said = [phrases[0] for phrases in shown if len(phrases) == 1 and len(phrases[0].text) <= _LONGEST_PRAISED]
    sentence = (
        wording.well_found if findings.are_none and 0 < len(said) == len(shown) <= _MOST_QUOTES else wording.keep_going
    )
    return _filled(Sentence(sentence, sentence), wording, said=sorted(said, key=lambda finding: finding.start))


def _faults(explanation: Explanation, findings: Findings, share: float, wording: Wording) -> Iterator[Sentence]:
    """The gravest first. No idea is spoken of twice."""
    feedback, reason, ideas = explanation.feedback, explanation.reason, list(explanation.ideas)
    if not ideas:
        return
    if reason in _NOTHING_TO_BUILD_ON:
        yield _filled(wording.expected, wording, wanted=ideas)
        return
    if reason is Reason.SWAPPED and not feedback.interchanged_topics:
        yield _filled(wording.wrong_order, wording, wanted=findings.put_right)
        return
    if contradictions := explanation.contradictions:
        is_fact = reason in (Reason.WRONG_NUMBER, Reason.WRONG_FACT) or " " not in contradictions[0].text
        said = contradictions if is_fact else contradictions[:1]
        yield _filled(wording.wrong_fact if is_fact else wording.denied, wording, said, [c.expected for c in said])
    if feedback.interchanged_topics:
        yield _filled(wording.interchanged, wording, feedback.interchanged_topics[:2], findings.put_right)
    if contradictions or feedback.interchanged_topics:
        ideas = [idea for idea in ideas if idea.state is not IdeaState.WRONG]
    if findings.missed_topics:
        own = [idea for idea, seen in zip(explanation.ideas, findings.ideas, strict=True) if seen.of_missed_topic]
        ideas = [idea for idea in ideas if idea not in own]
        yield _filled(wording.missed_topic, wording, wanted=own, topic=[topic.name for topic in findings.missed_topics])
    if sentence := _on_ideas(ideas, explanation, findings, share, wording):
        yield sentence
    evident = [
        stray.place for stray in findings.strays if stray.is_evident and stray.place in feedback.irrelevant_terms
    ]
    if evident and not contradictions:
        yield _filled(wording.irrelevant, wording, said=evident[:2])


def _on_ideas(
    ideas: list[Idea], explanation: Explanation, findings: Findings, share: float, wording: Wording
) -> Sentence | None:
    """What to add to the `ideas` that no earlier sentence spoke of, or how to sharpen them."""
    lacking = [idea for idea in ideas if idea.state in (IdeaState.MISSED, IdeaState.WRONG)]
    partly = sorted((idea for idea in ideas if idea.state is IdeaState.PARTLY), key=lambda idea: -idea.points)
    is_first = len(ideas) == len(explanation.ideas)
    if is_first and (lacking or partly) and (share == 0 or len(lacking) == len(ideas)):
        return _filled(wording.expected, wording, wanted=ideas)
    gaps = [gap for idea in partly if (gap := _gap(idea, findings))]
    if wanted := [*sorted(lacking, key=lambda idea: -idea.points), *gaps]:
        has_choice = sum(idea.share for idea in findings.ideas) > 1.01  # "any two of these"
        return _filled(wording.missed_any if has_choice and len(wanted) > 1 else wording.missed, wording, wanted=wanted)
    if is_first and partly:
        return _filled(wording.imprecise, wording, wanted=partly[:2])
    is_unexplained = is_first and share >= WELL_MARKED and not explanation.feedback.irrelevant_terms
    return Sentence(wording.has_all, wording.has_all) if is_unexplained else None


def _gap(idea: Idea, findings: Findings) -> Finding | None:
    """The one phrase that an idea lacks. Several pieces, or a lone word that is no name or number, would not read."""
    seen = next(seen for seen in findings.ideas if seen.place.start == idea.start)
    if not seen.has_gap or len(seen.missing) != 1:
        return None
    (gap,) = seen.missing
    return gap if " " in gap.text or gap.text.istitle() or any(map(str.isdigit, gap.text)) else None


def _filled(
    sentence: Sentence,
    wording: Wording,
    said: Sequence[Finding] = (),
    wanted: Sequence[Finding] = (),
    topic: Sequence[str] = (),
) -> Sentence:
    shown = {"said": _listed([f.text for f in said], wording), "topic": _listed(topic, wording)}
    return Sentence(
        sentence.comment.format(**shown, wanted=_listed([f.text for f in wanted], wording)),
        sentence.hint.format(**shown),
    )


def _listed(texts: Sequence[str], wording: Wording) -> str:
    quotes = list(dict.fromkeys(map(_shortened, texts)))
    shown = quotes if sum(map(len, quotes)) <= _LONGEST_LIST else quotes[:_MOST_QUOTES]
    listed = ""
    for number, quote in enumerate(shown, 1):
        is_last = number == len(quotes) and not quote.startswith("و")  # which may be an "and" already
        listed += ("" if number == 1 else wording.last_and if is_last else wording.comma) + wording.quotes.format(quote)
    return listed + wording.and_more * (len(shown) < len(quotes))


def _shortened(text: str) -> str:
    plain = _SPACING.sub(" ", text[and_length(text) :]).strip()
    return plain if len(plain) <= _LONGEST_QUOTE else plain[:_LONGEST_QUOTE].rsplit(" ", 1)[0] + "…"
