"""Why something that staff asked for was not done."""

from ddz_runtime.http.refusals import Refused
from ddz_store.home.support.actions import ActionResult
from ddz_store.policy import MOST_INVITATIONS, MOST_STAFF

_WHY_NOT = {
    "not_live": "{subject} is not a live table",
    "no_record": "{subject} is no finished game on record; abort a live one instead",
    "too_much": "at most {0:,} chips can be taken; a game under way keeps its worst loss covered",
    "deleted": "the account {subject} has just been deleted",
    "has_username": "{subject} has another user name already; leave --username out",
    "username_taken": "somebody else has that user name, or one that looks like it",
    "name_taken": "a member has that name, or one that looks like it",
    "no_invitation": "that invitation is unknown, used up or withdrawn already",
    "too_many_invitations": f"{MOST_INVITATIONS} invitations are open; withdraw some first",
    "no_report": "there is no report {subject}",
    "no_staff": "nobody on the staff is called {subject}",
    "staff_exists": "{subject} is on the staff already",
    "too_many_staff": f"the staff has {MOST_STAFF} accounts already; remove some first",
    "has_staff": "this link has been used; sign in, or ask an admin for an account",
    "last_admin": "{subject} is the last admin; make another one first",
}
_NOT_FOUND = ("no_record", "no_report", "no_staff", "no_invitation", "deleted")
_CODES = dict.fromkeys(_NOT_FOUND, "not_found") | {"has_staff": "unauthorized"}


class CannotDo(Refused):
    """With one line that says why, and a `cause` for programs. `code` gives the HTTP status."""

    def __init__(self, cause: str, message: str, code: str = "cannot_do") -> None:
        super().__init__(code, message=message, cause=cause)


def checked(action: ActionResult, subject: str) -> ActionResult:
    if action.result in _WHY_NOT:
        why = _WHY_NOT[action.result].format(*action.amounts, subject=subject)
        raise CannotDo(action.result, why, _CODES.get(action.result, "cannot_do"))
    return action


def checked_once(action: ActionResult, subject: str) -> ActionResult:
    """For an action whose reply has a secret. A repeat made a new one, which was not stored."""
    if action.result == "repeated":
        raise CannotDo("repeated", "that has been done, and its secret cannot be shown again")
    return checked(action, subject)
