"""The recipes that rebuild shipped weights."""
