"""The parts of scripts/benchmark."""


class Refusal(Exception):
    """Bad usage or input, with a message for the user."""
