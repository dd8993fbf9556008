"""Ways to answer the workshop's steps. Each is our version, with some of its text replaced."""

import json

from fogwalk.lessons.workshop.ours import our_versions
from fogwalk.publish import notebook
from fogwalk.ui import work_file

OURS = our_versions()


def changed(key, *swaps):
    """The swaps are old, new, old, new…"""
    code = OURS[key]
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in code, old
        code = code.replace(old, new)
    return code


def handed_in(name, codes, more=None):
    """A student's work file."""
    records = {f"{key}_cell/code": code for key, code in codes.items()}
    return work_file.packed({"workshop": records | {"progress/name": name} | (more or {})})


def as_uploads(*contents):
    return [
        {"name": f"student-{number}.zip", "mimeType": "application/zip", "buffer": content}
        for number, content in enumerate(contents, 1)
    ]


def filled_notebook(steps=2500):
    """The notebook that the site offers, with our version in each step's cell."""
    whole = json.loads(notebook.build("", answers=True)[notebook.NAME])
    for cell in whole["cells"]:
        source = OURS.get(cell["id"], cell["source"])
        cell["source"] = source.replace("STEPS = 2500", f"STEPS = {steps}")
    return whole


PRODUCT = "[(self, other.data), (other, self.data)]"
HAND_ON = "source.grad += local * value.grad"
ADD_UP, MOVE = "total = total + weight * x", "knob.data = knob.data - rate * knob.grad"
LETTERS, PLACE = "sorted(set(text))", "self.places[letter]"
TOP, TOTAL = "scores.max(-1, keepdims=True)", "raised.sum(-1, keepdims=True)"
PICK, MEAN = "chances[list(range(len(labels))), labels]", "-picked.log().mean()"
MEANINGS, PLACES = "self.for_tokens[tokens]", "self.for_places[: len(tokens)]"
ROOT, SHARES = " / math.sqrt(self.size)", "softmax(matches + mask)"
HEADS = "[Head(width, width // count, random) for _ in range(count)]"
JOIN = "concatenate([head(rows) for head in self.heads], axis=-1)"
CENTRE, SPREAD = "rows.mean(-1, keepdims=True)", "(centred * centred).mean(-1, keepdims=True)"
LOOK, LEVEL = "rows + self.lookup(self.before_lookup(rows))", "self.before_network(looked)"
BLOCKS = "[Block(width, heads, random) for _ in range(blocks)]"
SCORES = "self.to_scores(self.before_scores(rows))"
LATER, STARTS = "start + 1 : start + context + 1", "range(0, len(tokens) - context, context)"
WINDOW, HEAT = "tokens[-model.context :]", "softmax(scores / temperature)"
ROLL = "random.choices(range(len(chances)), chances)[0]"

# The swaps that make each mistake, and then some words of its hint.
MISTAKES = {
    "value": [
        (PRODUCT, "[(self, self.data), (other, other.data)]", "swapped"),
        (PRODUCT, "[(self, 1.0), (other, 1.0)]", "slopes of a sum"),
        (PRODUCT, "[(self, other.data)]", "Only one input"),
        ("1 - result**2", "1 - self.data**2", "uses its result"),
        ("1 - result**2", "1 - result", "squared"),
        ("self.grad = 1.0", "pass", "starts from"),
        ("reversed(history)", "history", "last to first"),
        (HAND_ON, "source.grad = local * value.grad", "+="),
        (HAND_ON, "source.grad += local", "Multiply each local slope"),
        ("value.grad = 0.0", "pass", "Clear every slope"),
    ],
    "neuron": [
        ("total.tanh()", "total", "squash it"),
        ("total = self.bias", "total = Value(0.0)", "bias is left out"),
        ("total = self.bias", "total = Value(0.0)", ".tanh()", ".tanh() + self.bias", "before"),
        (ADD_UP, "total = self.bias + weight * x", "Only the last"),
        ("        return total", "            return total", "too soon"),
        (ADD_UP, "total = total + Value(weight.data * x.data)", "slopes are not"),
        ("loss.backward()", "pass", "No knob moved"),
        ("knob.data - rate", "knob.data + rate", "uphill"),
        ("rate * knob.grad", "knob.grad", "whole slope"),
        (MOVE, "knob.data = -rate * knob.grad", "only the step"),
    ],
    "tokenizer": [
        (LETTERS, "set(text)", "no places"),
        (LETTERS, "sorted(text)", "twice"),
        (LETTERS, "list(dict.fromkeys(text))", "in order"),
        (LETTERS, "sorted(set(text.lower()))", "Capitals"),
        (LETTERS, "sorted(set(text.split()))", "not a word"),
        (LETTERS, "sorted(set(text) - {' '})", "A space"),
        ("enumerate(self.letters)", "enumerate(self.letters, 1)", "from 0"),
        (PLACE, "ord(letter)", "Unicode"),
        ('"".join', "list", "one string"),
        ('"".join', '" ".join', "nothing between"),
    ],
    "softmax": [
        (TOTAL, "raised.sum(0, keepdims=True)", "wrong axis"),
        (TOTAL, "raised.sum()", "whole table"),
        (TOTAL, "raised.sum(-1)", "keepdims"),
        (TOP, "0", "1,000"),
        (TOP, "scores.max()", "own largest"),
        ("lowered.exp()", "lowered", "Raise the scores"),
        (PICK, "chances[:, labels]", "Pair them"),
        (MEAN, "picked.log().mean()", "sign"),
        (MEAN, "-picked.log().sum()", "total surprise"),
        (MEAN, "-picked.mean().log()", "logs first"),
        (MEAN, f"{MEAN}.item()", "slopes are not"),
        (MEAN, "__import__('fogwalk').cross_entropy(scores, labels)", "Fogwalk’s own"),
    ],
    "embeddings": [
        (MEANINGS, "self.for_tokens[: len(tokens)]", "whatever the tokens"),
        (MEANINGS, "self.for_places[tokens]", "table for places"),
        (MEANINGS, f"Value({MEANINGS}.data)", "slopes are not"),
        (PLACES, "self.for_places[tokens]", "by token"),
        (PLACES, "self.for_places[-len(tokens) :]", "short passage"),
        (PLACES, "self.for_places[0]", "place 0"),
        (PLACES, "self.for_tokens[: len(tokens)]", "table for tokens"),
        ("meanings + places", "meanings", "places are left out"),
        ("meanings + places", "meanings * places", "not multiply"),
        ("meanings + places", "meanings - places", "right as far as `places`"),
    ],
    "head": [
        (ROOT, "", "not scaled"),
        (ROOT, " / self.size", "square root of the size"),
        ("queries @ keys.T", "keys @ queries.T", "swapped"),
        (SHARES, "softmax(matches)", "sees the later ones"),
        ("key <= query", "key <= query + 1", "leaks by one"),
        ("key <= query", "key >= query", "back to front"),
        ("key <= query", "key < query", "may see itself"),
        ("-math.inf", "-100", "matches are large"),
        (SHARES, "softmax((matches + mask).T).T", "wrong axis"),
        ("0 if", "1 if", "-math.inf", "0", SHARES, "softmax(matches * mask)", "still gets a share"),
        ("0 if", "1 if", "-math.inf", "0", SHARES, "softmax(matches) * mask", "before the softmax"),
        ("shares @ values", "shares @ keys", "mixes the keys"),
    ],
    "heads": [
        (HEADS, "[Head(width, width // count, random)] * count", "several times over"),
        (HEADS, "Head(width, width // count, random)", "should be a list"),
        ("width // count", "width", "width // count"),
        ("range(count)", "range(count - 1)", "it made 2"),
        ("count, random) for", "count, type(random)(0)) for", "start alike"),
        ("in self.heads]", "in self.heads[::-1]]", "last to first"),
        ("[head(rows)", "[self.heads[0](rows)", "Only the first"),
        ("axis=-1)", "axis=0).reshape(len(rows), -1)", "muddles"),
        ("self.out(joined)", "joined", "Now pass that"),
        ("self.out(joined)", "rows + self.out(joined)", "a block does"),
    ],
    "norm": [
        (CENTRE, "0", "not taken away"),
        (CENTRE, "rows.mean(0)", "wrong axis"),
        (CENTRE, "rows.mean()", "whole table"),
        (CENTRE, "rows.mean(-1)", "keepdims"),
        (SPREAD, SPREAD.replace("mean", "sum"), "not their sum"),
        (SPREAD, SPREAD.replace("centred", "rows"), "Square the centred"),
        (SPREAD, f"{SPREAD}.detach()", "slopes are not"),
        (".sqrt()", "", "square root"),
        (" + 1e-5", "", "flat row"),
        (" * self.gain + self.bias", "", "Now use"),
    ],
    "block": [
        (LOOK, "self.lookup(self.before_lookup(rows))", "replaces the rows"),
        (LOOK, "rows + self.lookup(rows)", "before the heads"),
        ("= rows +", "= self.before_lookup(rows) +", "before levelling"),
        (LOOK, "self.before_lookup(rows + self.lookup(rows))", "after the lookup"),
        (".relu()", "", "no better than one"),
        (LEVEL, "looked", "before the network too"),
        (LEVEL, "self.before_lookup(looked)", "of its own"),
        (LEVEL, "self.before_network(rows)", "old rows"),
        ("return looked +", "return", "network’s result replaces"),
        ("return looked +", "return rows +", "drops the lookup"),
    ],
    "model": [
        (BLOCKS, "[Block(width, heads, random)] * blocks", "several times over"),
        ("range(blocks)", "range(heads)", "it made 1"),
        ("Block(width, heads,", "Block(width, 4,", "`heads` heads"),
        ("rows = block(rows)", "block(rows)", "change nothing"),
        ("block(rows)", "block(self.embeddings(tokens))", "Only the last block"),
        ("rows = block(rows)", "rows = rows + block(rows)", "already added"),
        ("        return self.to", "            return self.to", "Only the first block"),
        (SCORES, "self.to_scores(rows)", "once more"),
        (SCORES, f"softmax({SCORES})", "Those are chances"),
        (SCORES, f"{SCORES}[-1]", "only the last row"),
    ],
    "training": [
        (LATER, "start : start + context", "passage itself"),
        (LATER, "start + context", "not only the last"),
        (LATER, "start + 2 : start + context + 2", "one token later"),
        (STARTS, "range(0, len(tokens), context)", "cut short"),
        (STARTS, "range(len(tokens) - context)", "end to end"),
        ("tokens, model.context", "tokens, 8", "model’s own"),
        ("steps, loss,", "steps,", "your own `loss`"),
        (", batch_size=16", "", "whole text"),
        ("return fit", "fit", "should `return`"),
        ("parameters(), rate,", "parameters(), 0.01,", "heed the `rate`"),
    ],
    "sampling": [
        (WINDOW, "tokens", "more than it can read"),
        (WINDOW, "tokens[: model.context]", "Keep the last"),
        (")[-1]", ")[0]", "first row"),
        (HEAT, "softmax(scores)", "not used"),
        (HEAT, "softmax(scores * temperature)", "Divide by the temperature"),
        (ROLL, "chances.index(max(chances))", "likeliest"),
        (ROLL, "random.randrange(len(chances))", "as weights"),
        (ROLL, ROLL.replace("random", "__import__('random')"), "can repeat"),
        ("tokens + new, temp", "tokens, temp", "only the prompt"),
        ("decode(new)", "decode(tokens + new)", "without the prompt"),
    ],
}

RECURSIVE = """
    def hand_on(self, slope):
        self.grad += slope
        for source, local in self.inputs:
            source.hand_on(slope * local)

    def backward(self):
        for value in self.history():
            value.grad = 0
        self.hand_on(1)

    def unused(self):"""
BY_ROWS = "stack([softmax(matches[n, : n + 1]) @ values[: n + 1] for n in places])"
EVERYTHING = "from fogwalk import Module", "from fogwalk import Module, concatenate, stack"
AND_DENSE = "import Dense, Module", "import Dense, Module, Value, stack, where"

# Three other right answers to each.
RIGHT = {
    "value": [
        ("    def backward(self):", RECURSIVE),
        ("1 - result**2", "1 / math.cosh(self.data) ** 2"),
        ("reversed(history)", "history[::-1]", PRODUCT, "((other, self.data), (self, other.data))"),
    ],
    "neuron": [
        (ADD_UP, "total += x * weight"),
        ("total = self.bias", "total = Value(0)", "total.tanh()", "(total + self.bias).tanh()"),
        (MOVE, "knob.data += -knob.grad * rate; knob.grad = 0"),
    ],
    "tokenizer": [
        (PLACE, "self.letters.index(letter)"),
        (LETTERS, f"''.join({LETTERS})"),
        (f"[{PLACE} for letter in text]", "list(map(self.places.get, text))"),
    ],
    "softmax": [
        (TOP, f"{TOP}.detach()", f"raised / {TOTAL}", f"(lowered - {TOTAL}.log()).exp()"),
        (MEAN, "sum(-chances[n, x].log() for n, x in enumerate(labels)) / len(labels)"),
        (MEAN, "(1 / picked).log().sum() / len(labels)"),
    ],
    "embeddings": [
        (PLACES, "self.for_places[list(range(len(tokens)))]"),
        (*EVERYTHING, MEANINGS, "stack([self.for_tokens[token] for token in tokens])"),
        ("def __call__", "def forward", "meanings + places", "places + meanings"),
    ],
    "head": [
        ("-math.inf", "-1e9", f"queries @ keys.T{ROOT}", "(queries * self.size**-0.5) @ keys.T"),
        (*AND_DENSE, SHARES, "softmax(where(Value(mask) == 0, matches, -math.inf))"),
        (*AND_DENSE, "shares @ values", BY_ROWS),
    ],
    "heads": [
        (HEADS, f"tuple({HEADS})"),
        (JOIN, "concatenate([head(rows).T for head in self.heads]).T"),
        (*AND_DENSE, JOIN, "stack([h(rows) for h in self.heads], 1).reshape(len(rows), -1)"),
    ],
    "norm": [
        (SPREAD, "rows.var(-1, keepdims=True)"),
        ("/ (variance + 1e-5).sqrt()", "* (variance + 1e-5) ** -0.5"),
        (SPREAD, f"(rows**2).mean(-1, keepdims=True) - {CENTRE} ** 2"),
    ],
    "block": [
        ("looked", "rows"),
        (".relu()", ".clip(0, 1e9)"),
        (
            "def __call__",
            "def forward",
            "looked + self.narrow(hidden)",
            "self.narrow(hidden) + looked",
        ),
    ],
    "model": [
        (BLOCKS, f"tuple({BLOCKS})"),
        ("rows", "x"),
        (
            "for block in self.blocks",
            "for n in range(len(self.blocks))",
            "block(rows)",
            "self.blocks[n](rows)",
        ),
    ],
    "training": [
        (STARTS, "[n * context for n in range((len(tokens) - 1) // context)]"),
        ("steps, loss, batch_size=16", "steps=steps, loss=loss, batch_size=8, seed=3"),
        (
            "steps, loss, batch_size=16)",
            "1, loss, 16) + fit(model, points, optimizer, steps - 1, loss, 16)",
        ),
    ],
    "sampling": [
        (WINDOW, "tokens[max(0, len(tokens) - model.context) :]"),
        (
            HEAT,
            "(softmax(scores) ** (1 / temperature) / (softmax(scores) ** (1 / temperature)).sum())",
        ),
        (ROLL, "max(range(len(chances)), key=lambda n: chances[n] / random.expovariate(1))"),
    ],
}

# It follows a student's code, and times their GPT and ours in turns, at the workshop's sizes.
RACE = """
def race(steps):
    import random, time, fogwalk
    from fogwalk.compiler import Trainer
    from fogwalk.data import plays

    letters = fogwalk.Tokenizer.letters(plays())
    points = examples(letters.encode(plays()[:50_000]), 64)
    models = {
        "the student's": (GPT(len(letters), 64, 64, 2, 4, random.Random(0)), loss),
        "ours": (fogwalk.GPT(letters, 64, 64, 2, 4), fogwalk.cross_entropy),
    }
    trainers = {
        name: Trainer(model, points, Adam(model.parameters(), 0.003), its_loss, 16)
        for name, (model, its_loss) in models.items()
    }
    speeds = dict.fromkeys(models, 0)
    for name, trainer in [*trainers.items()] * 4:
        began = time.perf_counter()
        trainer.run(steps)
        speeds[name] = max(speeds[name], round(steps / (time.perf_counter() - began), 1))
    return speeds
"""
