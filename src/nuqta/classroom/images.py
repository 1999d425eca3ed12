"""Maps and pictures that go with questions."""

import io

from PIL import Image as Pictures
from PIL import ImageOps
from sqlalchemy.orm import Session

from nuqta.classroom import owned
from nuqta.classroom.database import writes
from nuqta.classroom.refusals import Cause, RefusalError
from nuqta.classroom.tables import Image
from nuqta.classroom.tokens import new_token

MOST_MEGAPIXELS = 70
_LONGEST_SIDE = 2000


def add_image(db: Session, teacher_id: int, upload: bytes) -> str:
    """Its token is as secret as the exam."""
    return store(db, teacher_id, as_webp(upload))


def as_webp(upload: bytes) -> bytes:
    """Upright, small enough for a phone, and without the camera's data."""
    refusal, webp = RefusalError(Cause.BAD_IMAGE, limit=MOST_MEGAPIXELS), io.BytesIO()
    try:
        with Pictures.open(io.BytesIO(upload), formats=["PNG", "JPEG", "WEBP", "GIF"]) as picture:
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise refusal
            picture.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))
            upright = ImageOps.exif_transpose(picture)
            if upright.mode == "I;16":  # converting would clip a scanner's 16-bit greys to white
                upright = upright.point(lambda grey: grey / 256)
            upright = upright.convert("RGBA" if upright.has_transparency_data else "RGB")
            upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
            upright.save(webp, "WEBP", quality=85)
    except (OSError, ValueError, SyntaxError, Pictures.DecompressionBombError) as error:
        raise refusal from error
    return webp.getvalue()


@writes
def store(db: Session, teacher_id: int, webp: bytes) -> str:
    db.add(image := Image(token=new_token(), teacher_id=teacher_id, webp=webp))
    return image.token


def webp_of(db: Session, token: str) -> bytes:
    return owned.found(db.get(Image, token)).webp
