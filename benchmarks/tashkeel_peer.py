"""text2tashkeel behind the command line of `nuqta tashkeel`. The first argument names its model."""

import re
import sys
import unicodedata
from pathlib import Path

from text2tashkeel import Diacritizer

LETTER = re.compile("([\u0621-\u063a\u0641-\u064a])([\u064b-\u0652]*)")


def with_marks_of(line: str, vowelled: str) -> str:
    """The peer also respells letters, which the yardstick refuses, so only its marks are taken."""
    marks = iter(own for _, own in LETTER.findall(unicodedata.normalize("NFC", vowelled.replace("\u0670", ""))))
    return LETTER.sub(lambda letter: letter[1] + next(marks, ""), line)


def main() -> None:
    model, _, source, _, target = sys.argv[1:]
    peer, lines = Diacritizer(model), Path(source).read_text(encoding="utf-8").split("\n")
    Path(target).write_text("\n".join(with_marks_of(line, peer(line)) for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
