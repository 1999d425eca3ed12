"""The short-answer scorer: text in, marks out."""
