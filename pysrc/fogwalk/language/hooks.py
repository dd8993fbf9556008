"""Looking inside a model from outside it, as PyTorch's forward hooks do.

Any architecture whose parts have the names below shows the same stages.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from ..engine import Value

# Is shown each stage's numbers by name, and gives back those that the model is to go on with.
Probe = Callable[[str, Value], Value]
Part = TypeVar("Part")

# For each part, the stages that go into it, and the one that comes out.
Hooks = Mapping[str, tuple[Sequence[str], str | None]]
IN_MODEL: Hooks = {
    "embeddings": ([], "embeddings"),
    "places": ([], "places"),
    "scores": ([], "scores"),
}
IN_BLOCK: Hooks = {
    "before_lookup": ([], "levelled for lookup"),
    "attention": ([], "lookup"),
    "before_network": (["after lookup"], "levelled for network"),
    "narrow": (["neurons"], "network"),
}
IN_ATTENTION: Hooks = {
    "value": ([], "values"),
    "match": (["queries", "keys"], "matches"),
    "share": ([], "shares"),
    "join": (["mixes"], None),
}


class Hook:
    """Stands in for a part, and passes what goes in and what comes out through a probe."""

    def __init__(self, part: Any, probe: Probe, going_in: Sequence[str], coming_out: str | None):
        self.part, self.probe, self.going_in, self.coming_out = part, probe, going_in, coming_out

    def __call__(self, *arguments: Any) -> Any:
        probed = map(self.probe, self.going_in, arguments)
        return self.result(self.part(*probed, *arguments[len(self.going_in) :]))

    def __getitem__(self, rows: Any) -> Any:
        return self.result(self.part[rows])

    def __getattr__(self, name: str) -> Any:
        return getattr(self.part, name)

    def result(self, numbers: Value) -> Value:
        return self.probe(self.coming_out, numbers) if self.coming_out else numbers


def hooked(model: Part, probe: Probe) -> Part:
    """A copy that shares the model's knobs, so the model itself never changes."""
    twin: Any = copy(model)
    twin.blocks = [hooked_block(block, within(n, probe)) for n, block in enumerate(twin.blocks)]
    twin.blocks[0] = Hook(twin.blocks[0], probe, ["start"], None)
    return attach(twin, IN_MODEL, probe)  # type: ignore[no-any-return]


def hooked_block(block: Any, probe: Probe) -> Hook:
    twin = copy(block)
    if hasattr(twin, "attention"):
        twin.attention = attach(copy(twin.attention), IN_ATTENTION, probe)
    return Hook(attach(twin, IN_BLOCK, probe), probe, ["before lookup", "mask"], "after network")


def attach(part: Any, hooks: Hooks, probe: Probe) -> Any:
    for name, stages in hooks.items():
        if hasattr(part, name):
            setattr(part, name, Hook(getattr(part, name), probe, *stages))
    return part


def within(block: int, probe: Probe) -> Probe:
    def numbered(stage: str, numbers: Value) -> Value:
        probed = probe(f"{block}.{stage}", numbers)
        if stage == "after lookup" and probed is not numbers:  # it also goes round the network
            raise ValueError(f"{block}.{stage} can only be read. Change {block}.lookup instead.")
        return probed

    return numbered
