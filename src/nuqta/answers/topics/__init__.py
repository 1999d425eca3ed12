"""The things that a question compares, such as two dynasties, and what a text says of each."""
