"""A whole transformer in one picture, from plain numbers. See styles/whole_model.css.

It is drawn as a loom. Each token is a thread that runs down the page. Lookups are all that crosses
between threads, and a small network is a bead on one. The ringed token's thread ends in the die.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from ..ui.controls import button, field
from ..ui.markup import Child, Html, join, tag
from .chart import svg
from .heat import heat_map
from .tokens import chip, percent, spoken, visible

Rows = Sequence[Sequence[float]]
Kind = Literal["embed", "lookup", "network", "die"]

NUMBERS_DRAWN = 12  # of each token's vector
MOST_HEAD_ROWS = 16  # past this, only the open lookup gives each head a row of its own
FAINTEST = 0.04  # of the ringed token's shares
FAINTEST_ELSEWHERE = 0.25
LETTER_WIDTH, LINE_HEIGHT = 7.2, 13  # pixels that a label needs, upright or on its side
PHONE_ROOM, DESK_ROOM = 284, 520


class Face(NamedTuple):
    text: str
    chance: float


class Block(NamedTuple):
    shares: Sequence[Rows]  # by head, by the token that looks, and by the token that it finds
    added: Sequence[float]  # for each token, the length of what the small network adds


class Ringed(NamedTuple):
    """The token that is followed."""

    place: int
    guesses: Sequence[Face]  # its best at the start, and after each lookup and each network
    die: Sequence[Face]  # the likeliest first, with or without the rest


class Stage(NamedTuple):
    kind: Kind
    block: int = 0
    head: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.block} {self.head}"


class WholeModel:
    """One reading of one text. Keep it while the text lasts, since it remembers what it drew.

    It calls two actions of `figure`: `open` with a `Stage` as text, or with no head if none was
    chosen, and `ring` with a token's place, counted from 1.
    """

    def __init__(
        self, figure: str, tokens: Sequence[str], first: Rows, blocks: Sequence[Block], last: Rows
    ) -> None:
        """`first` and `last` are the tokens' vectors, before the blocks and after them."""
        self.figure, self.tokens, self.blocks = figure, tokens, blocks
        self.first, self.last = slab(first), slab(last)

    def draw(
        self,
        ringed: Ringed,
        opened: Stage | None,
        working: Child,
        foot: Child = None,
        visit: int = 0,
    ) -> Html:
        """The `working` goes beside the picture, or with no room there under the `opened` stage.

        It is scrolled into view whenever `visit` changes. The `foot` goes under the die.
        """
        name = f"{self.figure}-working"
        panel = tag("div", working, class_="working", id=name, data_reveal=visit)
        stages = [Stage("embed")]
        for block in range(len(self.blocks)):
            stages += [Stage("lookup", block), Stage("network", block)]
        bands = [self.sentence(ringed.place)]
        for stage, guess in zip([*stages, Stage("die")], [*ringed.guesses, None], strict=True):
            is_open = opened is not None and stage[:2] == opened[:2]
            drawn = self.drawing(stage, ringed, opened if is_open else None)
            bands.append(self.band(stage, guess, drawn, is_open))
            if stage.kind == "die":
                bands.append(tag("div", foot, class_="foot", id=f"{self.figure}-foot"))
            if is_open or (opened is None and stage.kind == "die"):
                bands.append(panel)
        style = f"--tokens:{len(self.tokens)};--ring:{ringed.place};--bands:{len(stages) + 3}"
        return tag("div", bands, class_="whole-model", style=style)

    def sentence(self, place: int) -> Html:
        """A slider lies unseen over the tokens, so that they can be dragged along or keyed."""
        count, upright = len(self.tokens), all(len(text) < 2 for text in self.tokens)
        needs = count * (LETTER_WIDTH if upright else LINE_HEIGHT)
        room = "crowded" if needs > DESK_ROOM else "tight" if needs > PHONE_ROOM else ""

        def label(n: int) -> Html:
            return token_label(self.tokens[n], n == place)

        groups = words_among(self.tokens) if upright else [[n] for n in range(count)]
        labels = [tag("div", map(label, group), style=f"flex:{len(group)}") for group in groups]
        slider = field(
            "range",
            f"{self.figure}.ring",
            min=1,
            max=count,
            value=place + 1,
            aria_label="Ringed token",
            aria_valuetext=f"{spoken(self.tokens[place])}, {place + 1} of {count}",
        )
        style = f"labels {room} {'' if upright else 'sideways'}"
        row = tag("div", labels, class_=style, aria_hidden=True, translate="no")
        name, threads = tag("p", "Tokens"), tag("div", row, slider, class_="threads")
        return tag("div", name, threads, class_="band sentence", id=f"{self.figure}-sentence")

    def band(self, stage: Stage, guess: Face | None, drawn: Child, is_open: bool) -> Html:
        names = {"embed": "Vectors", "die": "The die"}
        name = names.get(stage.kind, f"{stage.kind.capitalize()} {stage.block + 1}")
        action, value = f"{self.figure}.open", f"{stage.kind} {stage.block}"
        opener = button(name, action, value=value, aria_expanded=is_open)
        so_far = guess and tag("p", "guess", chip(guess.text), percent(guess.chance))
        return tag(
            "div",
            tag("div", opener, so_far, class_="name"),
            tag("div", drawn, class_="threads", data_pick=action, data_value=value),
            class_=f"band is-{stage.kind} {'open' * is_open}",
            id=f"{self.figure}-{stage.kind}-{stage.block}",
        )

    def drawing(self, stage: Stage, ringed: Ringed, opened: Stage | None) -> Child:
        match stage.kind:
            case "embed":
                return self.first
            case "lookup":
                return self.lookup(stage.block, ringed.place, opened), PLUS
            case "network":
                return self.network(stage.block, ringed.place), PLUS
            case "die":
                return self.last, die(ringed.die, (ringed.place + 0.5) / len(self.tokens))

    @cached_property
    def cloth(self) -> list[list[Html]]:
        """Every token's strong looks, for each head of each block."""
        return [[self.across(weave(head)) for head in block.shares] for block in self.blocks]

    def lookup(self, block: int, place: int, opened: Stage | None) -> Child:
        heads = self.blocks[block].shares
        if not opened and len(heads) * len(self.blocks) > MOST_HEAD_ROWS:
            together = [sum(x) / len(heads) for x in zip(*(h[place] for h in heads), strict=True)]
            return tag("div", self.across(ribbons(together, place)), class_="head together")
        return [
            tag(
                "div",
                self.cloth[block][head],
                self.across(ribbons(shares[place], place)),
                tag("span", str(head + 1), aria_hidden=True),
                class_="head chosen" if opened and opened.head == head else "head",
                data_value=Stage("lookup", block, head),
            )
            for head, shares in enumerate(heads)
        ]

    @cached_property
    def beads(self) -> list[list[str]]:
        most = max(max(block.added) for block in self.blocks) or 1.0
        return [[bead(n, x / most) for n, x in enumerate(block.added)] for block in self.blocks]

    def network(self, block: int, place: int) -> Html:
        others = self.across(tag("path", d="".join(self.beads[block]), class_="others"))
        ringed = self.across(tag("path", d=self.beads[block][place]))
        return tag("div", others, ringed, class_="beads")

    def across(self, *marks: Child) -> Html:
        """Token n's thread is at x = n, and y goes from 0 to 1."""
        return svg(*marks, viewBox=f"-0.5 0 {len(self.tokens)} 1", preserveAspectRatio="none")


PLUS = tag("div", class_="plus")


@lru_cache(maxsize=256)
def token_label(text: str, is_ringed: bool) -> Html:
    return tag("span", tag("bdi", visible(text)), class_="ringed" if is_ringed else None)


def words_among(letters: Sequence[str]) -> list[list[int]]:
    """Their places, in short words. Where there is little room, words take turns on two lines."""
    words: list[list[int]] = [[]]
    for place, letter in enumerate(letters):
        words[-1].append(place)
        if len(words[-1]) >= (3 if letter.isspace() else 9):
            words.append([])
    return [word for word in words if word]


@cache
def legend() -> Html:
    """How to read the picture, for when no stage is open."""

    def sample(*marks: Child, class_: str) -> Html:
        return tag(
            "div", svg(*marks, viewBox="-0.5 0 3 1", preserveAspectRatio="none"), class_=class_
        )

    column = slab([[0.9, -0.3, 0.2], [-0.7, 0.1, 0.5], [0.3, 1, -0.6]])
    hairlines = sample(weave([[1], [1, 0], [0, 1, 0]]), class_="head")
    beads = [tag("path", d=bead(n, size)) for n, size in enumerate((0.1, 1, 0.4))]
    entries = (
        (
            column,
            "A token’s vector is a column: blue above zero, and orange below. "
            f"Only its first {NUMBERS_DRAWN} numbers are drawn.",
        ),
        (
            sample(ribbons([0.7, 0.3], 2), class_="head"),
            "What the ringed token fetches, thicker for a larger share. "
            "Each head has a row, but they all work at once.",
        ),
        (hairlines, "The other tokens’ strongest looks."),
        (
            sample(beads, class_="beads"),
            "The small network works on each token alone. A fatter bead adds more.",
        ),
        (PLUS, "The result is added to the token’s vector."),
        (tag("span", "guess"), "The die’s favourite, if the model stopped there."),
    )
    return tag(
        "ul", (tag("li", drawn, tag("p", words)) for drawn, words in entries), class_="legend"
    )


def slab(vectors: Rows) -> Html:
    """The start of each token's vector, as a column."""
    rows = list(zip(*(vector[:NUMBERS_DRAWN] for vector in vectors), strict=True))
    sizes = sorted(abs(number) for row in rows for number in row)
    heat = heat_map(rows, 1.5 * sizes[len(sizes) * 19 // 20], "class-1", "class-0")
    return tag("div", svg(heat), class_="slab")


def look(found: int, looking: int) -> str:
    return f"M{found} 0C{found} .75 {looking} .25 {looking} 1"


def weave(shares: Rows) -> Html:
    looks = [
        (look(found, looking), share > 0.5)
        for looking, row in enumerate(shares)
        for found, share in enumerate(row)
        if share > FAINTEST_ELSEWHERE
    ]
    return join(
        tag(
            "path", d="".join(path for path, is_strong in looks if is_strong == wanted), class_=kind
        )
        for kind, wanted in (("weft faint", False), ("weft", True))
    )


def ribbons(shares: Sequence[float], place: int) -> Html:
    return join(
        tag("path", d=look(found, place), class_="ribbon", style=f"--share:{share:.2f}")
        for found, share in enumerate(shares)
        if share > FAINTEST
    )


def bead(place: int, size: float) -> str:
    """It swells and narrows again, as the network does."""
    side = round(0.05 + 0.42 * size**0.5, 2)
    down, up = f"c0 .2 {side} .3 {side} .5s-{side} .3 -{side} .5", f"c0 -.2 -{side} -.3 -{side} -.5"
    return f"M{place} 0{down}{up}s{side} -.3 {side} -.5z"


def die(faces: Sequence[Face], thread: float) -> Html:
    """The thread, which is a fraction of the way across, fans out into a face for each token."""
    chances = [face.chance for face in faces]
    edges = [0.0, *accumulate(chances)]
    fans, labels = [], []
    for rank, (face, left, right) in enumerate(zip(faces, edges, edges[1:], strict=False)):
        strength = f"--strength:{0.75**rank:.2f}"
        fan = "M{0} 0C{0} .6 {1} .4 {1} 1H{2}C{2} .4 {0} .6 {0} 0z"
        corners = (round(100 * x, 1) for x in (thread, left, right))
        fans.append(tag("path", d=fan.format(*corners), style=strength))
        text = tag("bdi", visible(face.text), translate="no"), tag("small", percent(face.chance))
        labels.append(tag("li", tag("span", text), style=f"width:{face.chance:.1%};{strength}"))
    if edges[-1] < 1:
        labels.append(tag("li", tag("span", tag("small", "others")), class_="rest"))
    fanned = svg(fans, viewBox="0 0 100 1", preserveAspectRatio="none")
    return join(tag("div", fanned, class_="fan"), tag("ol", labels, class_="faces"))
