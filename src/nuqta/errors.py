"""Errors whose message is written for the user: it names the value, the likely cause and the fix."""


class NuqtaError(Exception):
    """Base of every error that the command line shows without a traceback."""


class InputError(NuqtaError, ValueError):
    """A file, row or value that cannot be used."""


class ModelError(NuqtaError):
    """A model or a weights folder that is missing or damaged."""
