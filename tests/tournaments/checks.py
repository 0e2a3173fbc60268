"""What holds of every tournament that has ended, whatever went wrong on the way."""

from ddz_engine import commitment_of, draw_deck
from ddz_tournament.draws import key_of
from ddz_tournament_state import views


def wrongly_counted(book, record_of):
    """Yields what it finds wrong."""
    head, proof = book.head, views.proof(book)
    if head.phase != "ended" or commitment_of(proof.secret) != head.commitment:
        yield f"it has not ended and revealed its secret: {head}"
        return
    due = [
        (round, deal, number)
        for round, pairing in enumerate(book.pairings, 1)
        for deal in range(1, head.deals + 1)
        for number in range(1, len(pairing.tables) + 1)
    ]
    found = sorted((one.slot.round, one.slot.deal, one.slot.number) for one in book.results)
    if head.ending == "called_off":
        due = sorted(set(due) & set(found))
    if found != due or (head.ending != "called_off" and len(book.pairings) != head.rounds):
        yield f"its {len(book.pairings)} rounds call for {due}, and it has results for {found}"
    for pairing in book.pairings:
        seated = [player for table in pairing.tables for player in table if player]
        if len(seated) != len(set(seated)):
            yield f"somebody sits twice in {pairing}"
    for result in (one for one in book.results if one.table):
        slot, record = result.slot, record_of(result.table)
        if not record or (record["reason"], *record["scores"]) != (result.reason, *result.scores):
            yield f"it counts {result}, and the record is {record}"
            continue
        mix = proof.rounds[slot.round - 1].mix
        key = key_of(mix, slot.round, slot.deal, slot.number, head.is_duplicate)
        if result.counts and tuple(record["deck"]) != draw_deck(key):
            yield f"{result.table} was not dealt from the tournament's secret"
