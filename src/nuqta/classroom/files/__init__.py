"""Importing the files that teachers have, and exporting those that they hand in. A preview stores nothing."""
