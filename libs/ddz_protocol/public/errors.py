"""Why a request was refused, and why a socket was closed."""

from enum import IntEnum, StrEnum


class Refusal(StrEnum):
    MALFORMED = "malformed"
    NOT_SEATED = "not_seated"
    STALE_TURN = "stale_turn"
    NOT_YOUR_TURN = "not_your_turn"
    WRONG_PHASE = "wrong_phase"
    INVALID_BID = "invalid_bid"
    CANNOT_OPEN = "cannot_open"
    MUST_LEAD = "must_lead"
    CARDS_NOT_HELD = "cards_not_held"
    NOT_A_COMBINATION = "not_a_combination"
    DOES_NOT_BEAT = "does_not_beat"
    RATE_LIMITED = "rate_limited"
    UNKNOWN_ROOM = "unknown_room"
    INSUFFICIENT_BALANCE = "insufficient_balance"
    ALREADY_SEATED = "already_seated"
    UNKNOWN_CODE = "unknown_code"
    TOO_MANY_TRIES = "too_many_tries"
    PARTY_FULL = "party_full"
    REMOVED = "removed"
    NOT_IN_PARTY = "not_in_party"
    NOT_HOST = "not_host"
    TOO_MANY_GAMES = "too_many_games"
    NO_DEALS_LEFT = "no_deals_left"
    NOT_PRACTICE = "not_practice"
    UNKNOWN_TABLE = "unknown_table"
    TOO_MANY_WATCHERS = "too_many_watchers"
    DRAINING = "draining"
    SERVER_FULL = "server_full"
    BANNED = "banned"
    UNAUTHORIZED = "unauthorized"
    UNAVAILABLE = "unavailable"


EXPLANATIONS = {
    Refusal.MALFORMED: "That is not a request that the server understands.",
    Refusal.NOT_SEATED: "You have no seat at such a table.",
    Refusal.STALE_TURN: "That is not the present turn.",
    Refusal.NOT_YOUR_TURN: "It is another player's turn.",
    Refusal.WRONG_PHASE: "Bids come first, then any doubles, then plays and passes.",
    Refusal.INVALID_BID: (
        "Bid one of the room's amounts above the highest so far, or 0 to pass."
        " To rob, bid twice the highest."
    ),
    Refusal.CANNOT_OPEN: "Only the landlord may show the hand, and only where the room allows it.",
    Refusal.MUST_LEAD: "You have the lead, so you cannot pass.",
    Refusal.CARDS_NOT_HELD: "You do not hold all of those cards.",
    Refusal.NOT_A_COMBINATION: "Those cards are not a combination.",
    Refusal.DOES_NOT_BEAT: "Those cards do not beat the last play.",
    Refusal.RATE_LIMITED: "Too many requests. Wait a moment and try again.",
    Refusal.UNKNOWN_ROOM: "There is no such room.",
    Refusal.INSUFFICIENT_BALANCE: "Your balance does not cover this room's worst loss.",
    Refusal.ALREADY_SEATED: "You already have a seat at a table.",
    Refusal.UNKNOWN_CODE: (
        "No friends' table has that code. It may have expired or been changed."
        " A code for watching takes no seat."
    ),
    Refusal.TOO_MANY_TRIES: "Too many wrong codes. Try again in a minute.",
    Refusal.PARTY_FULL: "That friends' table has no empty seat.",
    Refusal.REMOVED: "The host has removed you from that table. Ask them for a new invitation.",
    Refusal.NOT_IN_PARTY: "You are not at a friends' table.",
    Refusal.NOT_HOST: "Only the host can remove a player or change the invitation.",
    Refusal.TOO_MANY_GAMES: "You have started too many practice games. Try again in a minute.",
    Refusal.NO_DEALS_LEFT: "You have begun all six of today's deals. There are more tomorrow.",
    Refusal.NOT_PRACTICE: "Only a practice game against bots can be resigned.",
    Refusal.UNKNOWN_TABLE: "No such game is under way. To watch a friends' table, give its code.",
    Refusal.TOO_MANY_WATCHERS: "That table has all the watchers that it has room for.",
    Refusal.DRAINING: "No new game starts during maintenance. Try again later.",
    Refusal.SERVER_FULL: "The server's storage is full. Try again later, or tell its operator.",
    Refusal.BANNED: "This account is banned.",
    Refusal.UNAUTHORIZED: "A valid token is needed.",
    Refusal.UNAVAILABLE: "The server could not confirm that. Send it again.",
}


class Close(IntEnum):
    DONE = 1000
    POLICY = 1008
    RESTARTING = 1012
    TRY_AGAIN = 1013
    REPLACED = 4001
