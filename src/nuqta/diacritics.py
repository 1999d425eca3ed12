"""Adding diacritics from Python."""

from nuqta.errors import InputError
from nuqta.tashkeel.shipped import load_diacritizer


def diacritize(text: str, *, case_endings: bool = True, only_sure: bool = False) -> str:
    """The text with Arabic diacritics added. Marks that it has are kept, and no other character changes.

    Without `case_endings`, a word's last vowel is left out. With `only_sure`, so is every doubtful mark.
    """
    if not isinstance(text, str):
        raise InputError(f"The text must be a str, not {type(text).__name__}.")
    return load_diacritizer().diacritize(text, case_endings=case_endings, only_sure=only_sure)
