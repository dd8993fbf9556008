"""Each step that a GPT takes with one token, opened up. `STEPS` lists them in order."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from operator import sub
from statistics import fmean, pvariance
from typing import NamedTuple

from ...draw.tokens import chip, likeliest, spoken
from ...draw.whole_model import Kind, Stage
from ...draw.workings import Sum, addition, line, shown, softmax_till, till, vector
from ...engine import Value
from ...engine.arrays import numbers_of
from ...engine.layers import Dense, LayerNorm
from ...language.gpt import Block
from ...ui.markup import Child, Html, tag
from ...ui.numbers import bracketed
from ...ui.tables import row
from .making import dot
from .marks import in_words, said
from .specimen import Specimen

Numbers = Sequence[float]


class Working(NamedTuple):
    says: Child
    vectors: Child
    sums: Child
    has_more: bool = True  # than it lists unasked


class Choice(NamedTuple):
    """Something that a step lets the reader pick."""

    name: str
    chosen: int
    among: int


@dataclass
class Desk:
    """What a step has to work with. It notes what the step lets the reader pick."""

    specimen: Specimen
    stage: Stage
    picks: Mapping[str, int]
    every: bool
    choice: Choice | None = field(default=None, init=False)

    @property
    def block(self) -> Block:
        block: Block = self.specimen.gpt.blocks[self.stage.block]
        return block

    @property
    def token(self) -> str:
        return spoken(self.specimen.texts[self.specimen.place])

    def pick(self, name: str, interest: Numbers) -> int:
        """The reader's choice, or failing that the one of most `interest`."""
        [usual] = likeliest(interest, 1)
        self.choice = Choice(
            name, min(self.picks.get(name, usual), len(interest) - 1), len(interest)
        )
        return self.choice.chosen

    def number(self, numbers: Numbers) -> int:
        return self.pick("Number", list(map(abs, numbers)))

    def own(self, stage: str) -> Numbers:
        """The ringed token's vector, at a stage of this block."""
        return self.specimen.at_place(f"{self.stage.block}.{stage}")

    def of_head(self, stage: str) -> Sequence[Numbers]:
        """A row for each token that the ringed one can see. Its own is the last."""
        rows = self.specimen.rows(f"{self.stage.block}.{stage}", self.stage.head)
        return rows[: self.specimen.place + 1]

    def seen_tokens(self) -> list[Html]:
        place = self.specimen.place
        return [
            tag("span", chip(text), f" {place - n} back" if n < place else " itself")
            for n, text in enumerate(self.specimen.texts[: place + 1])
        ]


def pickable(label: Child, numbers: Numbers, marked: int) -> Html:
    return vector(label, numbers, marked, "journey.press")


def row_of(matrix: Value, n: int) -> Numbers:
    return numbers_of(matrix.data)[n * matrix.shape[1] : (n + 1) * matrix.shape[1]]


def neuron_of(layer: Dense, n: int) -> tuple[Numbers, float]:
    """Its column of the weights, and its bias."""
    biases = numbers_of(layer.bias.data)
    return numbers_of(layer.weights.data)[n :: len(biases)], biases[n]


def embed(desk: Desk) -> Working:
    specimen, place = desk.specimen, desk.specimen.place
    token, start = specimen.tokens[place], specimen.at_place("start")
    own, of_place = row_of(specimen.gpt.embeddings, token), row_of(specimen.gpt.places, place)
    n = desk.number(start)
    return Working(
        f"The {desk.token} is token {token}, and stands in place {place + 1}. Each of those has "
        f"a vector of {len(start)} knobs. Their sum is what the token sets out with.",
        [
            pickable("its embedding", own, n),
            pickable("+ its place’s", of_place, n),
            pickable("= its vector", start, n),
        ],
        till((), *addition(("embedding", "+ place", f"number {n + 1}"), own[n], start[n])),
        has_more=False,
    )


def levelled(numbers: Numbers, norm: LayerNorm) -> tuple[float, float, list[float]]:
    """The mean, the spread, and the result."""
    mean, spread = fmean(numbers), math.sqrt(pvariance(numbers) + 1e-5)
    knobs = zip(numbers, numbers_of(norm.gain.data), numbers_of(norm.bias.data), strict=True)
    return mean, spread, [(x - mean) / spread * gain + bias for x, gain, bias in knobs]


def level(desk: Desk) -> Working:
    match desk.stage.kind:
        case "lookup":
            before, norm = desk.own("before lookup"), desk.block.before_lookup
        case "network":
            before, norm = desk.own("after lookup"), desk.block.before_network
        case _:
            before, norm = desk.specimen.at_the_end(), desk.specimen.gpt.before_scores
    mean, spread, after = levelled(before, norm)
    n = desk.number(before)
    gain, bias = numbers_of(norm.gain.data)[n], numbers_of(norm.bias.data)[n]

    def move(name: str, sign: str, amount: float, result: float) -> Html:
        return row(name, f"{sign} {bracketed(shown(amount))}", shown(result))

    return Working(
        "A copy of the vector is shifted and scaled to a standard size, so that what reads it is "
        "never swamped. Two knobs then adjust each number. This is layer norm.",
        [pickable("the vector", before, n), pickable("levelled", after, n)],
        till(
            (),
            line(f"number {n + 1}", before[n]),
            move("their mean", "−", mean, before[n] - mean),
            move("their spread", "÷", spread, (before[n] - mean) / spread),
            move("a weight", "×", gain, after[n] - bias),
            move("a bias", "+", bias, after[n]),
            line("levelled", after[n], "total"),
        ),
        has_more=False,
    )


def make(role: str, stage: str, purpose: str, desk: Desk) -> Working:
    inputs, made = desk.own("levelled for lookup"), desk.of_head(stage)[-1]
    n = desk.number(made)
    weights, bias = neuron_of(getattr(desk.block.attention, role), desk.stage.head * len(made) + n)
    return Working(
        [
            f"This head has a matrix of {len(inputs)} × {len(made)} weights, which makes the ",
            said(role),
            f": {purpose}. Each column of it makes one number.",
        ],
        [
            vector("the levelled copy", inputs),
            vector(f"× column {n + 1} of the matrix", weights),
            pickable(said(role, f"the {role}"), made, n),
        ],
        till(
            ("", "copy × weight", ""),
            *Sum(inputs, weights, made[n], bias).lines(desk.every),
            line(said(role, f"number {n + 1} of the {role}"), made[n], "total"),
        ),
    )


def matches_of(desk: Desk) -> list[float]:
    query = desk.of_head("queries")[-1]
    return [dot(query, key) / math.sqrt(len(query)) for key in desk.of_head("keys")]


def match_keys(desk: Desk) -> Working:
    query, matches = desk.of_head("queries")[-1], matches_of(desk)
    n = desk.pick("Key of", matches)
    key, size = desk.of_head("keys")[n], len(query)
    return Working(
        [
            *("The ", said("query"), " meets the ", said("key"), " of each token so far. "),
            "Long vectors make large dot products, so each is scaled down.",
        ],
        [
            vector(said("query", f"the query of {desk.token}"), query),
            vector(said("key", f"× the key of {spoken(desk.specimen.texts[n])}"), key),
            pickable("its match with each token", matches, n),
        ],
        till(
            ("", [said("query"), " × ", said("key")], ""),
            *Sum(query, key, dot(query, key)).lines(desk.every),
            line("dot product", dot(query, key), "total"),
            row("match", f"÷ √{size}", shown(matches[n]), class_="total"),
        ),
    )


SOFTMAX = "Take each one’s gap below the best, raise e (2.718) to that, and divide by the total."


def share(desk: Desk) -> Working:
    matches = matches_of(desk)
    return Working(
        f"Softmax turns the matches into shares, which are the ribbons of the picture. {SOFTMAX}",
        [
            vector("the matches", matches),
            vector("the shares", desk.of_head("shares")[-1][: len(matches)]),
        ],
        softmax_till(("token", "match", "share"), desk.seen_tokens(), matches, desk.every),
    )


def mix(desk: Desk) -> Working:
    values, mixed = desk.of_head("values"), desk.of_head("mixes")[-1]
    shares, n = desk.of_head("shares")[-1][: len(values)], desk.number(mixed)
    strongest = [
        pickable(
            [
                f"{shares[at]:.2f} × ",
                said("value", f"the value of {spoken(desk.specimen.texts[at])}"),
            ],
            values[at],
            n,
        )
        for at in likeliest(shares, 2)
    ]
    column = [value[n] for value in values]
    return Working(
        ["Take that share of each token’s ", said("value"), ", and add them all up."],
        [strongest, pickable("the mix", mixed, n)],
        till(
            ("", ["share × ", said("value")], ""),
            *Sum(shares, column, mixed[n]).lines(desk.every, desk.seen_tokens()),
            line(f"number {n + 1} of the mix", mixed[n], "total"),
        ),
    )


def add(desk: Desk, says: str, name: str, inputs: Numbers, layer: Dense, *ends: str) -> Working:
    before, after = map(desk.own, ends)
    added = list(map(sub, after, before))
    n = desk.number(added)
    weights, bias = neuron_of(layer, n)
    amount = round(after[n], 3) - round(before[n], 3)
    return Working(
        f"{says} That is added to the token’s own vector, at the ⊕.",
        [
            vector(f"the {name}", inputs),
            pickable("what is added", added, n),
            pickable("the vector, with that added", after, n),
        ],
        till(
            ("", f"{name} × weights", ""),
            *Sum(inputs, weights, amount, bias).lines(desk.every),
            line("to add", amount, "total"),
            line(f"number {n + 1} was", before[n]),
            line("and is now", after[n], "total"),
        ),
    )


def add_lookup(desk: Desk) -> Working:
    specimen, stage = desk.specimen, f"{desk.stage.block}.mixes"
    heads = range(specimen.gpt.heads)
    mixes = [x for head in heads for x in specimen.rows(stage, head)[specimen.place]]
    says = "The heads’ mixes are laid end to end, and one more matrix makes a vector of them."
    return add(
        desk, says, "mixes", mixes, desk.block.attention.out, "before lookup", "after lookup"
    )


def add_network(desk: Desk) -> Working:
    says = "Each neuron has a vector of weights, and gives more of it the harder it fires."
    neurons = desk.own("neurons")
    return add(desk, says, "neurons", neurons, desk.block.narrow, "after lookup", "after network")


def votes_of(desk: Desk, neuron: int) -> list[float]:
    """What its vector would add to each score, were it read straight away."""
    gpt, pushed = desk.specimen.gpt, row_of(desk.block.narrow.weights, neuron)
    mean, gains = fmean(pushed), numbers_of(gpt.before_scores.gain.data)
    read = [(x - mean) * gain for x, gain in zip(pushed, gains, strict=True)]
    return [dot(read, row_of(gpt.embeddings, token)) for token in range(len(gpt.tokenizer))]


def fire(desk: Desk) -> Working:
    specimen, inputs, fired = desk.specimen, desk.own("levelled for network"), desk.own("neurons")
    n = desk.pick("Neuron", fired)
    weights, bias = neuron_of(desk.block.widen, n)
    total = dot(inputs, weights) + bias
    along = [max(neurons[n], 0) for neurons in specimen.rows(f"{desk.stage.block}.neurons")]

    def tinted(place: int, text: str) -> Html:
        return chip(text, tint=(along[place] / max(*along, 1)) ** 2, role="weight")

    text = in_words(specimen.texts, tinted, "prose")
    votes = [chip(specimen.tokenizer.show(token)) for token in likeliest(votes_of(desk, n), 3)]
    return Working(
        f"Each of {len(fired)} neurons is a small rule. It fires if the vector matches its "
        f"weights, and then pushes for some tokens. Here {sum(x > 0 for x in fired)} of them fire.",
        [
            pickable("the neurons", fired, n),
            tag("div", tag("span", f"where neuron {n + 1} fires"), text, class_="vector"),
            tag("div", tag("span", "it pushes most for "), votes, class_="votes"),
        ],
        till(
            ("", "copy × weight", ""),
            *Sum(inputs, weights, total, bias).lines(desk.every),
            line("total", total, "total"),
            line("squashed by GELU, a rounded ReLU", fired[n], "total"),
        ),
    )


def score(desk: Desk) -> Working:
    specimen, gpt = desk.specimen, desk.specimen.gpt
    scores = specimen.at_place("scores")
    n = desk.pick("Score for", scores)
    *_, last = levelled(specimen.at_the_end(), gpt.before_scores)
    embedding, name = row_of(gpt.embeddings, n), spoken(specimen.tokenizer.show(n))
    return Working(
        "The vector is matched with each embedding in the vocabulary, by a dot product again. "
        "Those matches are the scores, or logits.",
        [
            vector("the levelled copy", last),
            vector(f"× the embedding of {name}", embedding),
            pickable(f"all {len(scores)} scores", scores, n),
        ],
        till(
            ("", "copy × embedding", ""),
            *Sum(last, embedding, scores[n]).lines(desk.every),
            line(f"score for {name}", scores[n], "total"),
        ),
    )


def chances(desk: Desk) -> Working:
    specimen, scores = desk.specimen, desk.specimen.at_place("scores")
    names = [chip(specimen.tokenizer.show(token)) for token in range(len(scores))]
    return Working(
        f"Softmax turns the scores into the faces of the die. {SOFTMAX}",
        [vector("the scores", scores), vector("the chances", specimen.at_place("chances"))],
        softmax_till(("token", "score", "chance"), names, scores, desk.every),
    )


STEPS: dict[Kind, dict[str, Callable[[Desk], Working]]] = {
    "embed": {"Embed": embed},
    "lookup": {
        "Level": level,
        "Query": partial(make, "query", "queries", "what the token looks for"),
        "Key": partial(make, "key", "keys", "what the token can be found by"),
        "Value": partial(make, "value", "values", "what the token hands over"),
        "Match": match_keys,
        "Share": share,
        "Mix": mix,
        "Add": add_lookup,
    },
    "network": {"Level": level, "Neurons": fire, "Add": add_network},
    "die": {"Level": level, "Scores": score, "Chances": chances},
}
