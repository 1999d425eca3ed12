"""Adding Arabic diacritics, and marking those that a pupil added."""
