"""What all the tables of one server share."""

from dataclasses import dataclass, field
from functools import cached_property

from rummoli.server.capacity import Capacity
from rummoli.server.clock import Clock
from rummoli.server.keys import Owners
from rummoli.server.limits import Limits
from rummoli.server.network import Network
from rummoli.server.store import Store
from rummoli.server.thinking import Thinkers


@dataclass(frozen=True)
class Venue:
    store: Store
    network: Network
    owners: Owners
    clock: Clock = field(default_factory=Clock)
    limits: Limits = field(default_factory=Limits)
    seed: int | None = None  # for tests: it fixes every table's cards
    thinkers: Thinkers = field(default_factory=Thinkers)

    @cached_property
    def capacity(self) -> Capacity:
        return Capacity(self.limits, self.clock.hold)
