"""Writing a file so that it appears whole or not at all."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nuqta.errors import InputError


def check_destination(path: Path, inputs: Iterable[Path]) -> None:
    """Refuse before the work is done what would fail, or lose data, after it."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise InputError(f"Cannot write {path}: it must be a file in a folder that exists.")
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path.name} is also an input, and would be overwritten. Choose another name.")


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".nuqta-") as scratch:
            yield (draft := Path(scratch) / path.name)
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"Could not write {path}: {error.strerror}. If it is open in another program, close it."
        ) from error
