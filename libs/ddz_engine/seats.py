"""The three seats, numbered in the order of play."""

Seat = int

SEATS: tuple[Seat, ...] = (0, 1, 2)


def next_seat(seat: Seat) -> Seat:
    return (seat + 1) % len(SEATS)
