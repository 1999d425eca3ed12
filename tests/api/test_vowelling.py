import json

from nuqta.tashkeel.letters import MARK

KEY = "كُتِبَ الدَّرْسُ"
VOWELLING = {"kind": "VOWELLING", "text": "اشكل الجملة.", "reference": KEY, "maxScore": 2, "endingShare": 0.75}


def test_pupil_sees_the_text_bare_and_cannot_ask_for_its_marks(give, refused):
    given = give(VOWELLING)
    pupil = given.pupil(0)
    desk = pupil.desk(link=given.link)
    assert desk["paper"]["questions"][0]["toVowel"] == "كتب الدرس"
    assert not MARK.search(json.dumps(desk, ensure_ascii=False))
    with refused("NOT_SIGNED_IN"):
        pupil.diacritize(text="كتب الدرس")


def test_vowelling_is_marked_grouped_and_released_like_any_question(give):
    given = give(VOWELLING).sit(KEY, "كُتِبَ الْدَّرْسُ", "كَتَبَ الدَّرْسَ", "كتب الدرس")
    assert given.scores() == [2, 2, 1, 0]
    assert len(given.group(KEY)["answerIds"]) == 2
    given.release()
    answer = given.results(2)["questions"][0]["answer"]
    assert [piece["tone"] for piece in answer["pieces"]] == ["WRONG", "PLAIN", "WRONG"]


def test_key_needs_marks(give, refused):
    with refused("BARE_KEY"):
        give({**VOWELLING, "reference": "كتب الدرس"})


def test_vowelling_question_comes_back_from_a_bank(give, teacher):
    given, copy = give(VOWELLING), teacher.createExam(settings={"title": "Copy"})
    teacher.importQuestions(examId=copy, file=teacher.exportQuestions(examId=given.exam, form="GIFT"), places=[0])
    first, second = (teacher.exam(examId=exam)["questions"][0]["content"] for exam in (given.exam, copy))
    assert first == second
