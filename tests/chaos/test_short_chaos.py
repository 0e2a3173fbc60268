"""A few of the faults, on a few tables. Outcomes only: `make chaos` measures the times."""

import pytest

from ddz_launcher.services import SERVICES
from tests.chaos import faults
from tests.chaos.scene import staged


async def kill_one_of_each(scene):
    victims = [scene.stack.copies_of(kind)[0] for kind in SERVICES]
    await scene.kill(*victims)
    await scene.every_table_moves()
    await scene.revive(*victims)


@pytest.mark.long
@pytest.mark.timeout(240)
async def test_no_game_move_or_chip_is_lost(tmp_path):
    clocks = {"bid_seconds": 600, "play_seconds": 600, "grace_seconds": 600, "deal_seconds": 0}
    options = {"tables": 12, "practising": 2, "think_seconds": 0.1, "bot_delay_seconds": 0}
    async with staged(tmp_path, rounds=2, **options, **clocks) as scene:
        for fault in [
            faults.freeze_one_of(["table"], 0),
            faults.bad_message_and_corrupt_table,
            faults.away("redis"),
            faults.away("rabbitmq", erase=True),
            kill_one_of_each,
        ]:
            await scene.suffer(fault)
        games, moves = await scene.settle_up()
    assert games >= 12
    assert moves > games
