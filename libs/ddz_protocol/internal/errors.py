"""The one failure that every service expects of both servers."""


class Unavailable(Exception):
    """Redis or the broker cannot take work now. The call may or may not have had its effect."""


class Busy(Unavailable):
    """The server works, but too much waits for it here. The call was not made."""
