"""Why an HTTP request was refused."""

from ddz_protocol.public.errors import EXPLANATIONS, Refusal

_BY_CODE = {
    "unauthorized": (401, EXPLANATIONS[Refusal.UNAUTHORIZED]),
    "wrong_password": (401, "That user name and password do not match."),
    "banned": (403, EXPLANATIONS[Refusal.BANNED]),
    "forbidden": (403, "Your role may not do that."),
    "invitation_needed": (403, "This server is for members. You need an unused invitation."),
    "name_locked": (403, "Staff have set your name, and only they can change it."),
    "not_found": (404, "No finished game has that id."),
    "request_timeout": (408, "The body did not arrive."),
    "username_taken": (409, "Somebody else has that user name."),
    "name_taken": (409, "A member has that name, or one that looks like it."),
    "cannot_do": (409, "That cannot be done as things stand."),
    "has_password": (409, "This account has a user name and a password already."),
    "no_password": (409, "A guest who signed out could never return. Add a password first."),
    "already_seated": (409, "Wait until your game has ended."),
    "not_poor": (409, "You have enough chips to play."),
    "too_large": (413, "The body is too large."),
    "malformed": (422, EXPLANATIONS[Refusal.MALFORMED]),
    "rate_limited": (429, EXPLANATIONS[Refusal.RATE_LIMITED]),
    "topped_up_today": (429, "There is one top-up a day."),
    "reported_enough": (429, "You have made all of today's reports."),
    "server_full": (503, EXPLANATIONS[Refusal.SERVER_FULL]),
    "unavailable": (503, EXPLANATIONS[Refusal.UNAVAILABLE]),
}


class Refused(Exception):
    """`cause` tells apart the refusals that share a code."""

    def __init__(
        self, code: str, wait_seconds: int = 0, message: str = "", cause: str | None = None
    ) -> None:
        self.status, usual_message = _BY_CODE[code]
        super().__init__(message or usual_message)
        self.code = code
        self.cause = cause
        self.wait_seconds = wait_seconds
