import io

import pytest
from PIL import Image
from school import BLOOD, CITY, YEAR


def ideas(*pairs):
    return {**BLOOD, "ideas": [{"wordings": wordings, "points": points} for wordings, points in pairs]}


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ({**YEAR, "text": " "}, "EMPTY_TEXT"),
        ({**YEAR, "maxScore": 0}, "BAD_NUMBER"),
        ({**YEAR, "step": 0}, "BAD_NUMBER"),
        ({**YEAR, "reference": "a || " * 60}, "TOO_MANY"),
        ({**YEAR, "image": "unknown"}, "NOT_FOUND"),
        (ideas(("carries oxygen", 1)), "BAD_IDEAS"),
        (ideas(("carries oxygen", -1), ("kills germs", 1)), "BAD_IDEAS"),
        ({**CITY, "rightChoices": []}, "BAD_CHOICES"),
        ({**CITY, "rightChoices": [3]}, "BAD_CHOICES"),
    ],
)
def test_question_that_cannot_be_graded_is_refused(give, refused, content, code):
    with refused(code):
        give(content)


def test_punctuation_in_an_idea_s_box_does_not_split_it(teacher):
    content = ideas(("carries oxygen; to cells (2), always", 1.5), ("kills germs", 0.5))
    tried = teacher.tryAnswer(content=content, text="It kills germs")
    assert (tried["score"], [idea["points"] for idea in tried["answer"]["ideas"]]) == (0.5, [1.5, 0.5])


def test_copy_has_the_questions_in_their_order_and_no_class(give):
    given = give(YEAR, BLOOD, CITY)
    given.teacher.moveQuestion(questionId=given.questions[2], position=0)
    copy = given.teacher.exam(examId=given.teacher.copyExam(examId=given.exam, title="Copy"))
    assert [question["content"]["text"] for question in copy["questions"]] == [q["text"] for q in (CITY, YEAR, BLOOD)]
    assert copy["sittings"] == []


def encoded(picture, kind, **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def stored(teacher, upload):
    return Image.open(
        io.BytesIO(teacher.http.get(f"/images/{teacher.http.post('/images', content=upload).json()['image']}").content)
    )


def test_phone_photo_is_stored_upright_small_and_without_its_camera_data(teacher):
    exif = Image.Exif()
    exif[0x0112], exif[0x0110] = 6, "Camera"
    photo = encoded(Image.effect_noise((4000, 3000), 60), "JPEG", exif=exif, quality=95)
    assert len(photo) > 4 * 2**20
    picture = stored(teacher, photo)
    assert (picture.size, dict(picture.getexif())) == ((1500, 2000), {})


@pytest.mark.parametrize(
    ("mode", "grey", "kind"), [("I;16", 32896, "PNG"), ("CMYK", (0, 0, 0, 127), "JPEG"), ("LA", (128, 255), "PNG")]
)
def test_scan_keeps_its_greys(teacher, mode, grey, kind):
    picture = stored(teacher, encoded(Image.new(mode, (20, 20), grey), kind))
    assert picture.convert("L").getpixel((5, 5)) == pytest.approx(128, abs=3)


@pytest.mark.parametrize(
    "upload",
    [
        lambda: b"",
        lambda: b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>",
        lambda: encoded(Image.effect_noise((200, 200), 60), "PNG")[:2000],
        lambda: encoded(Image.new("1", (9000, 9000)), "PNG"),
    ],
    ids=["empty", "svg", "cut short", "too many pixels"],
)
def test_what_is_not_a_usable_picture_is_refused(teacher, upload):
    reply = teacher.http.post("/images", content=upload())
    assert (reply.status_code, reply.json()["errors"][0]["extensions"]["code"]) == (400, "BAD_IMAGE")


def test_picture_belongs_to_its_teacher(teacher, colleague, visitor, refused):
    upload = encoded(Image.new("RGB", (9, 9)), "PNG")
    assert visitor.http.post("/images", content=upload).status_code == 401
    image = teacher.http.post("/images", content=upload).json()["image"]
    with refused("NOT_FOUND"):
        colleague.tryAnswer(content={**YEAR, "image": image}, text="1956")
