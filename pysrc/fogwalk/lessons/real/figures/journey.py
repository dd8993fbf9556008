"""Part 3's picture of the whole model, folded so that only the chosen block shows."""

from types import MappingProxyType
from typing import Any, cast

from ....draw.tokens import chip, chips, percent, spoken
from ....draw.whole_model import Block, Face, Kind, Ringed, Stage, WholeModel
from ....draw.workings import Sum, addition, line, softmax_till, till
from ....ui.controls import menu, readout
from ....ui.figure import Redraw, action
from ....ui.host import Host
from ....ui.markup import Child, Html, tag
from ....ui.numbers import brief, fixed
from ....ui.tables import row
from ..model import Model, Request
from .instrument import Instrument, Texts
from .parts import die

FACT = "The capital of Japan is the city of"
ROOMY = 0.07  # a face of the die with less chance has no room for a word
LARGE = {"trillion": 1e12, "billion": 1e9, "million": 1e6}


class Folded(WholeModel):
    unfolded = 0

    def is_hidden(self, stage: Stage) -> bool:
        return stage.kind in ("lookup", "network") and stage.block != self.unfolded

    def drawing(self, stage: Stage, ringed: Ringed, opened: Stage | None) -> Child:
        if self.is_hidden(stage):
            return None
        return super().drawing(stage, ringed, opened or stage._replace(head=-1))

    def band(self, stage: Stage, guess: Face | None, drawn: Child, is_open: bool) -> Html:
        if not self.is_hidden(stage):
            return super().band(stage, guess, drawn, is_open)
        if stage.kind != "lookup" or stage.block not in (0, self.unfolded + 1):
            return Html()
        last = self.unfolded if stage.block == 0 else len(self.blocks)
        name = f"Block {last}" if last == stage.block + 1 else f"Blocks {stage.block + 1} to {last}"
        threads, label = tag("div", class_="threads"), tag("p", f"{name}, folded away")
        return tag("div", threads, label, class_="band pleat")


class Journey(Instrument):
    title = "A sentence for the whole of the real model"
    boxes = ("A sentence for it to go on with",)
    examples = MappingProxyType({"A capital": (FACT,)})

    def __init__(self, name: str, host: Host, model: Model) -> None:
        super().__init__(name, host, model)
        self.stage, self.back = Stage("network", 23), 0  # `back` counts from the last token
        self.block = self.stage.block
        self.drawn: tuple[object, Folded] | None = None

    def requests(self, texts: Texts) -> list[Request]:
        return [("journey", texts[0].strip())]

    @action
    def open(self, where: str) -> Redraw:
        kind, block, *head = where.split()
        self.stage = Stage(cast(Kind, kind), int(block), int(head[0]) if head else self.stage.head)
        if kind in ("lookup", "network"):
            self.block = self.stage.block
        return Redraw.ITSELF

    @action
    def unfold(self, block: str) -> Redraw:
        return self.open(f"{'lookup' if self.stage.kind == 'lookup' else 'network'} {block}")

    @action
    def choose_head(self, head: str) -> Redraw:
        return self.open(f"lookup {self.block} {head}")

    @action
    def ring(self, number: float) -> Redraw:
        if self.drawn:
            self.back = len(self.drawn[1].tokens) - int(number)
        return Redraw.ITSELF

    def milestones(self) -> list[tuple[int, Face]]:
        """For the cover: the last token's guess after some of the blocks."""
        guesses = self.answers[0].items[1]["guesses"][::2]
        return [(block, Face(*guesses[block])) for block in (1, 5, 15, 22, 26, 28, 29, 30)]

    def picture(self, whole: dict[str, Any]) -> Folded:
        if not self.drawn or self.drawn[0] is not whole:
            blocks = [
                Block([[[x / 100 for x in row] for row in head] for head in heads], added)
                for heads, added in zip(whole["shares"], whole["added"], strict=True)
            ]
            self.drawn = (
                whole,
                Folded(self.name, whole["tokens"], whole["first"], blocks, whole["last"]),
            )
        return self.drawn[1]

    def draw(self, *results: list[Any]) -> Child:
        if len(results[0]) < 2:
            return None
        whole, *followed = results[0]
        picture, back = self.picture(whole), min(self.back, len(followed) - 1)
        token, place = followed[back], len(picture.tokens) - 1 - back
        picture.unfolded = block = min(self.block, len(picture.blocks) - 1)
        stage = self.stage._replace(head=self.stage.head % len(picture.blocks[0].shares))
        if stage.kind in ("lookup", "network"):
            stage = stage._replace(block=block)
        guesses = [Face(*face) for face in token["guesses"]]
        best, *rest = (Face(*face) for face in token["die"])
        ringed = Ringed(place, guesses, [best, *(face for face in rest if face.chance > ROOMY)])
        strip = [
            chip(
                face.text.replace("\n", "↵"),
                n + 1,
                face.chance,
                action=f"{self.name}.unfold",
                value=n,
                aria_pressed=n == block,
                title=f"After block {n + 1}: {spoken(face.text)}, at {percent(face.chance)}",
            )
            for n, face in enumerate(guesses[2::2])
        ]
        heading = "Its guess after each block. Press one to unfold that block."
        return (
            tag("div", tag("p", heading, class_="when"), chips(strip, "guesses")),
            picture.draw(ringed, stage, self.working(whole, stage, ringed, token)),
        )

    def working(self, whole: Any, stage: Stage, ringed: Ringed, token: Any) -> Child:
        texts, (width, head_size) = whole["tokens"], whole["sizes"]
        own, answer = chip(texts[ringed.place]), chip(ringed.die[0].text)
        if stage.kind == "embed":
            return tag("p", own, " starts as its embedding. No place is added to it.")
        if stage.kind == "die":
            how = " is the last vector, levelled, times that token’s row of knobs."
            lines = sum_lines(token["score"], width, "its score")
            return (
                tag("p", "Every token gets a score. The one for ", answer, how),
                till(("", "vector × knob", ""), *lines),
                tag("p", "Softmax turns them all into the die for what follows ", own),
                die(token["die"]),
            )
        if stage.kind == "lookup":
            return self.lookup(token["lookups"][stage.block], stage.head, texts, head_size)
        before, after = token["answer"][2 * stage.block + 1 : 2 * stage.block + 3]
        n, *numbers = token["networks"][stage.block]
        names = f"number {n + 1}", "+ the network’s", "goes on as"
        return (
            tag("p", own, f" has {width} numbers, and the network adds to each. This moves most:"),
            till((), *addition(names, *numbers)),
            tag("p", "In the end it picks ", answer, ". If it stopped here, that would get:"),
            tag(
                "div",
                odds("before this network", before),
                odds("after it", after),
                class_="readouts",
            ),
        )

    def lookup(self, heads: list[Any], head: int, texts: list[str], size: int) -> Child:
        names = {str(n): f"Head {n + 1}" for n in range(len(heads))}
        chooser = menu("Head", f"{self.name}.choose_head", names, str(head))
        matches, product = heads[head]
        best, own = matches.index(max(matches)), chip(texts[len(matches) - 1])
        scaled = row("the match", f"÷ √{size}", fixed(matches[best]))
        return (
            tag("p", chooser),
            tag("p", "The query of ", own, " best fits the key of ", chip(texts[best])),
            till(("", "query × key", ""), *sum_lines(product, size, "dot product"), scaled),
            softmax_till(("key of", "match", "share"), [*map(chip, texts)], matches, every=False),
        )


def sum_lines(product: list[Any], size: int, name: str) -> list[Html]:
    """Only its largest terms were sent, and a `Sum` gives all the rest one line."""
    (total, *terms), first, second = product, [0.0] * size, [0.0] * size
    for n, x, y in terms:
        first[n], second[n] = x, y
    return [*Sum(first, second, total).lines(every=False), line(name, total, "total")]


def odds(name: str, chance: float) -> Html:
    return readout(name, "chance", percent(chance) if chance > 0.01 else one_in(chance), "chance")


def one_in(chance: float) -> str:
    """Most of the way, percentages would be too small to tell apart."""
    if chance < 1e-15:
        return "next to none"
    for word, size in LARGE.items():
        if 1 / chance >= size:
            return f"1 in {brief(1 / chance / size, 2)} {word}"
    return f"1 in {int(brief(1 / chance, 2)):,}"
