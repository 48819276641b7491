"""Times the contestants of one workload, in blocks that take turns."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from peers import stage
from peers.common import Job, Json, PeersError, say
from peers.process import Worker

BLOCK_MS = 100
MAX_BLOCK_SIZE = 20
# A run this long warms the caches and wakes its threads in a negligible part of its time.
NO_WARM_UP_MS = 500
MIN_ROUNDS, MAX_ROUNDS = 3, 50
STREAMING_PAUSE_S = 3


@dataclass
class Entrant:
    worker: Worker
    run_ms: float = 0.0
    compile_ms: float = 0.0
    facts: Json = field(default_factory=dict)
    blocks: list[Json] = field(default_factory=list)
    failure: PeersError | None = None

    @property
    def block_size(self) -> int:
        return max(1, min(MAX_BLOCK_SIZE, round(BLOCK_MS / self.run_ms)))

    def take_block(self) -> None:
        try:
            warm_up = self.run_ms < NO_WARM_UP_MS
            self.blocks.append(self.worker.ask("sample", count=self.block_size, warm_up=warm_up))
        except PeersError as error:
            self.failure = error


def enter(peer: Worker, job: Job, choice: Json) -> Entrant:
    """Builds and checks a peer's chosen variant."""
    say(f"{job.workload}: building and checking {peer.name} {choice['variant']}")
    try:
        stage.load(peer, job)
        built = peer.ask("build", variant=choice["variant"])
    except PeersError as error:
        return Entrant(peer, facts=choice, failure=error)
    return Entrant(peer, built["run_ms"], built["compile_ms"], choice | built["facts"])


def take_turns(
    entrants: list[Entrant], budget_s: float, order: random.Random, streaming_rate: Callable[[], float]
) -> list[float]:
    """Gives every entrant a block in each round. Returns the streaming rates sampled between rounds."""
    deadline = time.monotonic() + budget_s
    rates: list[float] = []
    rate_due = 0.0
    for number in range(MAX_ROUNDS):
        if number >= MIN_ROUNDS and time.monotonic() > deadline:
            break
        if time.monotonic() > rate_due:
            rates.append(streaming_rate())
            rate_due = time.monotonic() + STREAMING_PAUSE_S
        for entrant in order.sample(entrants, len(entrants)):
            if not entrant.failure:
                entrant.take_block()
    return rates
