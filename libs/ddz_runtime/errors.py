"""Failures that callers are expected to handle."""


class StartupError(Exception):
    """Something that the operator must fix. Its message is one line that says what and how."""


class Unavailable(Exception):
    """Redis or the broker cannot take work now. The call may or may not have had its effect."""
