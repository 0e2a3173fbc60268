"""The one exception that the client raises."""

from ddz_client.frames import Frame


class DdzError(Exception):
    """A refusal by the server, or a failure that the client has given up on.

    `code` is one of the protocol's error codes, or one of the client's own: `unavailable` (no
    answer in time, so the outcome is unknown), `replaced` (the account connected elsewhere),
    `closed` (the socket is gone for good), `timeout` (nothing happened for too long) or
    `deal_mismatch` (a game's proof does not bear out its deal).
    Where an HTTP route's code has several causes, `cause` names one.
    """

    def __init__(self, code: str, message: str, cause: str | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.cause = cause

    @property
    def worth_retrying(self) -> bool:
        """The server remembers every refusal but these two, so the same id may yet succeed."""
        return self.code in ("unavailable", "rate_limited")

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def refusal_of(error: Frame) -> DdzError:
    return DdzError(error["code"], error.get("message", ""), error.get("cause"))


def raise_if_final(error: Frame) -> None:
    if not (refusal := refusal_of(error)).worth_retrying:
        raise refusal
