"""Everything that goes wrong in a run, drawn from its seed."""

import asyncio
from random import Random

from tests.sim import clock
from tests.sim.broker import promptly
from tests.sim.world import KINDS

_SECONDS_BETWEEN_FAULTS = 1.5
_COPIES_OF_EACH = 2
# An event is JSON text inside a JSON message.
_ENDING = rb"\"type\":\"finished\""
_LOSS_OF_ENDINGS = 0.5
_STALLS_BEFORE_COMMIT = 0.08
# The steps of opening and settling a table, which are too rare for a trap to be sure of meeting.
_HANDOVERS = ("home.seatings.read_for_dealer", "home.seatings.mark_copied", "home.games.settle")
_HANDOVERS += tuple(
    f"home.tournaments.{step}"
    for step in ("steps.read_presence", "heads.commit", "steps.release_records")
)
_HANDOVER_CRASHES = 0.08


class Storm:
    def __init__(self, world):
        self.faults = []
        self.bus_faults = 0
        # When Redis or the broker went away, and when it came back.
        self.outages = []
        self._world = world
        self._random = random = Random(world.random.random())
        # Each seed has its own mix, since a storm of everything hides what one fault alone shows.
        self._loss, self._repeats, self._delays, self._stalls = (
            random.choice((0, 0.02, 0.05, 0.12)) for _ in range(4)
        )
        self._weights = {
            fault: weight * random.choice((0.1, 1, 2))
            for fault, weight in [
                (self._crash, 6),
                (self._freeze, 4),
                (self._crash_many, 1),
                (self._lose_redis, 1),
                (self._lose_broker, 1),
                (self._cut_link, 4),
                (self._fail_over, 2),
                (self._lose_primary, 1),
                (self._change_shard_count, 0.5),
                (self._step_clock, 0.5),
            ]
        }
        # Dicts as ordered sets: a set's order differs between processes.
        self._steps_seen = {}
        self._traps = {}
        self._repairs = []

    async def blow(self, seconds):
        """Returns once every process and server is back."""
        world, random = self._world, self._random
        world.broker.fate, world.on_step = self._fate, self._on_step
        end = clock.now() + seconds
        while clock.now() < end:
            await asyncio.sleep(random.uniform(0, 2 * _SECONDS_BETWEEN_FAULTS))
            random.choices(list(self._weights), self._weights.values())[0]()
        world.broker.fate, world.on_step = self._lose_endings, lambda process, name: None
        await asyncio.sleep(max([0, *(repair.when() - clock.now() for repair in self._repairs)]))

    def _fate(self, queue, body):
        random = self._random
        if random.random() < self._loss:
            self.bus_faults += 1
            return []
        if not (fate := self._lose_endings(queue, body)):
            return []
        [usual] = fate
        # A delay is also what reorders messages.
        delays = [self._lateness() if random.random() < self._delays else usual]
        while random.random() < self._repeats:
            delays.append(self._lateness())
        self.bus_faults += delays != [usual]
        return delays

    def _lose_endings(self, queue, body):
        """No later event reveals this loss. It outlasts the storm, as most games do."""
        if _ENDING in body and self._random.random() < _LOSS_OF_ENDINGS:
            self.bus_faults += 1
            return []
        return promptly(queue, body)

    def _lateness(self):
        return self._random.uniform(0, self._random.choice((0.02, 0.5, 5)))

    def _on_step(self, process, name):
        step = (process.kind, name)
        self._steps_seen[step] = None
        if spring := self._traps.pop(step, None):
            spring(process, name)
        elif name.partition(" ")[2] in _HANDOVERS and self._random.random() < _HANDOVER_CRASHES:
            self._kill_and_replace(process, name, seconds=0.1)
        elif name == "before shard.tables.commit" and self._random.random() < _STALLS_BEFORE_COMMIT:
            # Long enough for another worker to change the table that this one has read.
            return self._random.uniform(0.1, 1.2)
        elif self._random.random() < self._stalls:
            return self._random.uniform(0, self._random.choice((0.01, 0.05, 0.4)))
        return None

    def _set_trap(self, spring):
        """By the kind of step, or nearly every fault would hit an idle poll."""
        kind = self._random.choice(KINDS)
        if steps := [step for step in self._steps_seen if step[0] == kind]:
            self._traps[self._random.choice(steps)] = spring

    def _crash(self):
        self._set_trap(self._kill_and_replace)

    def _crash_many(self):
        kind = self._random.choice([*KINDS, None])
        for process in list(self._world.processes):
            if process.alive and kind in (process.kind, None):
                self._kill_and_replace(process, "along with others")

    def _kill_and_replace(self, process, step, seconds=None):
        process.kill()
        seconds = seconds or self._duration()
        self._note(f"{process.kind} killed {step}, replaced in {seconds:.2f} s")
        self._mend(seconds, self._replace, process.kind)

    def _replace(self, kind):
        if sum(process.thawed.is_set() for process in self._world.all(kind)) < _COPIES_OF_EACH:
            self._world.start(kind)

    def _freeze(self):
        def spring(process, step):
            process.freeze()
            seconds = self._duration()
            self._note(f"{process.kind} frozen {step} for {seconds:.2f} s")
            self._mend(seconds, process.thawed.set)
            # The frozen one then wakes beside its replacement, holding stale work.
            if self._random.random() < 0.5:
                self._mend(seconds / 4, self._replace, process.kind)

        self._set_trap(spring)

    def _lose_redis(self):
        database = self._world.database
        if database.up:
            database.up = False
            self._outage("Redis away", lambda: setattr(database, "up", True))

    def _lose_broker(self):
        broker = self._world.broker
        if broker.up:
            keep_data = self._random.random() < 0.5
            broker.stop(keep_data)
            self._outage(f"broker away, its data {'kept' if keep_data else 'lost'},", broker.start)

    def _cut_link(self):
        random = self._random
        processes = [one for one in self._world.processes if one.alive and not one.cut_since]
        if not processes:
            return
        process, name = random.choice(processes), random.choice(("redis", "broker"))
        link, seconds = process.links[name], self._duration()
        if name == "redis" and process.kind != "gateway" and random.random() < 0.5:
            name = self._any_primary()[0]
            link = link.link_to(name)
        link.state, process.cut_since = random.choice(("refusing", "silent")), clock.now()
        self._note(f"a {process.kind}'s link to {name} is {link.state} for {seconds:.2f} s")

        def mend():
            link.state, process.cut_since = "up", None

        self._mend(seconds, mend)

    def _fail_over(self):
        (tag, primary), seconds = self._any_primary(), self._random.uniform(0.1, 3)
        if primary.replica is None:
            primary.cut_off_replicas()
            self._note(f"{tag} runs ahead of its replicas for {seconds:.2f} s, and then fails over")
            self._mend(seconds, primary.fail_over)

    def _lose_primary(self):
        (tag, primary), seconds = self._any_primary(), self._duration()
        if primary.up:
            primary.up = False
            self._note(f"{tag} away for {seconds:.2f} s")
            self._mend(seconds, setattr, primary, "up", True)

    def _any_primary(self):
        return self._random.choice(list(self._world.database.primaries.items()))

    def _change_shard_count(self):
        world, count = self._world, self._random.choice((1, 2, 3))
        world.settings = world.settings.model_copy(update={"table_shards": count})
        for process in world.all("matchmaking"):
            self._kill_and_replace(process, f"to open tables on {count} shards")

    def _step_clock(self):
        # Forward only so far that nothing expires which the checks will look for.
        seconds = self._random.choice((-3600, -5, -0.5, 5))
        clock.step_wall_clock(seconds)
        self._note(f"Redis's clock steps by {seconds} s")

    def _outage(self, what, end):
        seconds = self._duration()
        self._note(f"{what} for {seconds:.2f} s")
        self.outages.append((clock.now(), clock.now() + seconds))
        self._mend(seconds, end)

    def _duration(self):
        """A blip, about the length that counts as an outage, or up to more than a lease."""
        return self._random.uniform(*self._random.choice([(0, 1), (0, 1), (1.5, 3), (3, 8)]))

    def _mend(self, seconds, repair, *arguments):
        self._repairs.append(asyncio.get_running_loop().call_later(seconds, repair, *arguments))

    def _note(self, fault):
        self.faults.append(f"{clock.now():7.3f} s  {fault}")
