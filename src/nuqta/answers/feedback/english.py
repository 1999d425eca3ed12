"""Feedback in English."""

from nuqta.answers.feedback.wording import Sentence, Wording
from nuqta.exam import Reason

ENGLISH = Wording(
    quotes="“{}”",
    comma=", ",
    last_and=" and ",
    and_more=", among others",
    full="Well done, your answer is right.",
    most="Good work, you are nearly there.",
    some="You have part of the answer.",
    none="This is not the answer yet.",
    well_found="You saw what matters: {said}.",
    keep_going="Keep it up.",
    of_the_whole={
        Reason.BLANK: "You left this one blank, and it is always worth a try.",
        Reason.NO_ATTEMPT: "It is always worth a try, even when you are not sure.",
        Reason.COPIED_QUESTION: "Your answer repeats the question without answering it.",
        Reason.OFF_TOPIC: "Your answer is about something else than the question.",
        Reason.HEDGED: "You gave more than one answer, and you need to choose.",
        Reason.KEYWORD_LIST: "You have some of the words, but they need a sentence that links them.",
    },
    wrong_fact=Sentence("You wrote {said}, but it should be {wanted}.", "Check {said} again."),
    denied=Sentence("You wrote {said}, but in fact {wanted}.", "Think again about {said}."),
    interchanged=Sentence(
        "Things are mixed up in {said}: remember that {wanted}.", "Check what goes with what in {said}."
    ),
    wrong_order=Sentence("The right order is {wanted}.", "Check the order."),
    missed_topic=Sentence("You also needed to speak of {topic}: {wanted}.", "What can you say about {topic}?"),
    missed=Sentence("To complete it, add {wanted}.", "Something is still missing: what else could you add?"),
    missed_any=Sentence("To complete it, choose among {wanted}.", "What other example could you give?"),
    expected=Sentence(
        "The question was looking for {wanted}.", "Read the question again, and think back to the lesson."
    ),
    imprecise=Sentence("Be more exact about {wanted}.", "Try to say it more exactly."),
    irrelevant=Sentence("You can leave out {said}.", "Does {said} answer this question?"),
    has_all="The ideas are there: for full marks, state them clearly and keep to the question.",
    ask_teacher="Go over it with your teacher to see what would make it better.",
)
