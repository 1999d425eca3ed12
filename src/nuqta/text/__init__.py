"""The language pipeline: one reading of a text for the whole product, with offsets into the text as typed."""
