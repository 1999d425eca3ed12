"""A CSV for Moodle's gradebook import."""

from collections.abc import Sequence

from nuqta.formats.mark_tables import csv_text


def write_moodle_grades(title: str, scale: float, totals: Sequence[tuple[str, float]], *, by_email: bool) -> bytes:
    """Moodle reads a dot as the decimal sign in every language."""
    header = ["Email address" if by_email else "ID number", f"{title} (/{scale:g})"]
    return csv_text([header, *totals]).encode()
