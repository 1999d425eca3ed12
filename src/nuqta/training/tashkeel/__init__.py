"""Training the diacritizer."""
