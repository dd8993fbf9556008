"""The workshop's steps, in order. The page, the notebook and the marking all come from here."""

from .step import Step

VALUE = Step(
    "value",
    "A number that remembers",
    figure=("index.html#receipt", "the receipt"),
    brief="""
Learning needs the slope of the loss for every knob. To find them, each number keeps a receipt:
the numbers that it was made from, each with its local slope. Addition is done for you. Write
multiplication, and `tanh`, whose slope is 1 minus the square of its result.

Then write `backward`. Clear every slope in the history, and set this value’s own to 1. Go
through the history from last to first, and let each value add to each of its inputs: its own
slope, times the local one.""",
    code='''\
import math


class Value:
    def __init__(self, data, inputs=()):
        self.data = data
        self.grad = 0.0  # its slope
        self.inputs = inputs  # pairs: a Value, and its local slope

    def __add__(self, other):
        return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

    def __mul__(self, other):
        return ...

    def tanh(self):
        result = math.tanh(self.data)
        return ...

    def history(self, found=None):
        """All that led here, once each, and inputs first."""
        found = {} if found is None else found
        if self not in found:
            for source, _ in self.inputs:
                source.history(found)
            found[self] = True
        return list(found)

    def backward(self):
        ...''',
)

NEURON = Step(
    "neuron",
    "A neuron, and descent",
    figure=("index.html#neuron", "the neuron"),
    needs=("value",),
    brief="""
A neuron multiplies each input by its own weight, adds them all to its bias, and squashes the
total with `tanh`. Its inputs are your Values, so the result can find its way back to the knobs.

`descend` takes one step downhill. It finds the slopes of `loss`, and then moves each knob’s
`data` against its slope, by `rate` times that slope. Every model from here on learns in this
way.""",
    code="""\
class Neuron:
    def __init__(self, weights, bias):
        self.weights = [Value(weight) for weight in weights]
        self.bias = Value(bias)

    def __call__(self, inputs):
        total = self.bias
        ...
        return ...


def descend(loss, knobs, rate):
    ...""",
)

TOKENIZER = Step(
    "tokenizer",
    "A tokenizer",
    figure=("tokens.html#cuts", "cutting a text"),
    brief="""
A model reads numbers. List each different character of the text once, in sorted order, so that
the same text always gives the same list. A character’s token is its place in that list,
counting from 0.

`encode` turns a string into a list of tokens, and `decode` turns them back. Nothing may be lost
on the way: capitals, spaces and line ends all count.""",
    code="""\
class Tokenizer:
    def __init__(self, text):
        self.letters = ...

    def encode(self, text):
        return ...

    def decode(self, tokens):
        return ...""",
)

SOFTMAX = Step(
    "softmax",
    "Softmax and the loss",
    figure=("tokens.html#scores", "scores and chances"),
    needs=("neuron", "tokenizer"),
    brief="""
A GPT needs millions of sums for each step, so from here on we use Fogwalk’s `Value`. It is
yours, but for one thing: it can hold a whole table, as in NumPy. `x.exp()` and `x.log()` work
on every number. `x.sum(-1, keepdims=True)` gives each row’s total, as a column, and `max` and
`mean` work alike.

`softmax` turns each row of scores into chances. Take the row’s largest score from all of them,
so that `exp` cannot overflow. Raise them with `exp`, and divide by the row’s total.

`loss` is the mean surprise. For each row, pick the chance of its label, and take minus its log.
`x[[0, 1], [5, 2]]` picks `x[0, 5]` and `x[1, 2]`.""",
    code="""\
def softmax(scores):
    lowered = ...
    raised = ...
    return ...


def loss(scores, labels):
    chances = ...
    picked = ...
    return ...""",
)

EMBEDDINGS = Step(
    "embeddings",
    "Embeddings",
    figure=("tokens.html#letter-map", "the map of letters"),
    needs=("tokenizer",),
    brief="""
A token’s number says nothing about it. So give each token a row of knobs, its embedding, and
let training fill them in. Give each place in the passage a row too, or the model could not tell
“dog bites man” from “man bites dog”.

For a list of tokens, return one row for each: that token’s row plus that place’s row. `x[[3,
1]]` gives rows 3 and 1, and `x[:2]` the first two. A passage may be shorter than the context. A
`Module` is a class that can list its own knobs.""",
    code="""\
from fogwalk import Module, Value


def table(rows, width, random):
    return Value([[random.gauss(0, 0.1) for _ in range(width)] for _ in range(rows)])


class Embeddings(Module):
    def __init__(self, vocabulary, context, width, random):
        self.for_tokens = table(vocabulary, width, random)
        self.for_places = table(context, width, random)

    def __call__(self, tokens):
        meanings = ...
        places = ...
        return ...""",
)

HEAD = Step(
    "head",
    "One masked head",
    figure=("attention.html#mask", "the mask"),
    needs=("softmax", "embeddings"),
    brief="""
Each token makes a query, a key and a value from its row. A `Dense` does that: it is a layer of
your neurons, with no squash. `queries @ keys.T` is a table of matches: the dot product of every
query with every key. Divide it by the square root of `size`, so that long lists do not give huge
matches.

No token may see a later one. Add a mask: a list of `len(rows)` lists, each as long, with 0 where
the column is at or before the row, and `-math.inf` after it. Your `softmax` then turns each row
into shares, and `shares @ values` takes the mix.""",
    code="""\
import math

from fogwalk import Dense, Module


class Head(Module):
    def __init__(self, width, size, random):
        self.size = size
        self.query = Dense(width, size, random)
        self.key = Dense(width, size, random)
        self.value = Dense(width, size, random)

    def __call__(self, rows):
        queries = self.query(rows)
        keys = self.key(rows)
        values = self.value(rows)
        matches = ...
        mask = ...
        shares = ...
        return ...""",
)

HEADS = Step(
    "heads",
    "Several heads",
    figure=("attention.html#heads", "the heads of the Shakespeare model"),
    needs=("head",),
    brief="""
One head can look for only one kind of thing. Make a list of `count` of them, each with knobs of
its own. They share the width between them, so each has a size of `width // count`.

Give every head the same rows. Put their mixes side by side, in order, with `concatenate(parts,
axis=-1)`, and pass that through `self.out`, which lets what they found combine.""",
    code="""\
from fogwalk import Dense, Module, concatenate


class Heads(Module):
    def __init__(self, width, count, random):
        self.heads = ...
        self.out = Dense(width, width, random)

    def __call__(self, rows):
        joined = ...
        return ...""",
)

NORM = Step(
    "norm",
    "Layer norm",
    figure=("attention.html#block", "the block"),
    needs=("embeddings",),
    brief="""
As layers add to a row, its numbers drift, and a rate that suited one layer blows up the next.
Layer norm levels each row on its own. Take away the row’s mean. Its variance is then the mean
of the squares. Add `1e-5` to that, which saves a flat row from a division by zero, and divide the
row by the total’s `.sqrt()`.

Last, multiply by `self.gain` and add `self.bias`, so that training can choose another level.""",
    code="""\
from fogwalk import Module, Value


class LayerNorm(Module):
    def __init__(self, width):
        self.gain = Value([1.0] * width)
        self.bias = Value([0.0] * width)

    def __call__(self, rows):
        centred = ...
        variance = ...
        levelled = ...
        return ...""",
)

BLOCK = Step(
    "block",
    "A block",
    figure=("attention.html#block", "the block"),
    needs=("heads", "norm"),
    brief="""
A block has two halves. First the tokens look at each other: level the rows with
`before_lookup`, and give them to the heads. Then each token thinks alone: level with
`before_network`, `widen`, bend with `.relu()`, and `narrow`.

Each half adds its result to the rows that it was given, as they were before levelling. That
leaves a straight road back for the slopes, however many blocks there are.""",
    code="""\
from fogwalk import Dense, Module


class Block(Module):
    def __init__(self, width, heads, random):
        self.before_lookup = LayerNorm(width)
        self.lookup = Heads(width, heads, random)
        self.before_network = LayerNorm(width)
        self.widen = Dense(width, 4 * width, random)
        self.narrow = Dense(4 * width, width, random)

    def __call__(self, rows):
        looked = ...
        hidden = ...
        return ...""",
)

MODEL = Step(
    "model",
    "The model",
    figure=("attention.html#knobs", "where the knobs are"),
    needs=("block",),
    brief="""
Now join them up. Make a list of `blocks` blocks, each with knobs of its own. Embed the tokens,
pass the rows through each block in turn, level them once more, and let `to_scores` give every
row a score for each token that might come next.

Return the scores, and not chances, since your `loss` does the softmax.""",
    code="""\
from fogwalk import Dense, Module


class GPT(Module):
    def __init__(self, vocabulary, context, width, blocks, heads, random):
        self.context = context
        self.embeddings = Embeddings(vocabulary, context, width, random)
        self.blocks = ...
        self.before_scores = LayerNorm(width)
        self.to_scores = Dense(width, vocabulary, random)

    def __call__(self, tokens):
        rows = ...
        return ...""",
)

TRAINING = Step(
    "training",
    "Training",
    figure=("gpt.html#passage", "a passage and its answers"),
    needs=("model",),
    brief="""
A text is its own answer key. `examples` cuts tokens into passages of `context`, end to end, and
pairs each with its answers: the same stretch, one token later. Leave out a last passage that
has too few answers.

`train` could call your `descend` in a loop, but plain Python would take hours. `fit(model,
points, optimizer, steps, loss, batch_size=16)` is that loop, compiled: it runs your model and
your `loss` once, and turns what they did into machine code. Adam is `descend` with a rate for
each knob. Return the losses that `fit` gives.""",
    code='''\
from fogwalk import Adam, WarmThenCool, fit


def examples(tokens, context):
    """A list of pairs: a passage, and the token after each of its tokens."""
    return ...


def train(model, tokens, steps, rate):
    schedule = WarmThenCool(steps, warm_up=steps // 20)
    optimizer = Adam(model.parameters(), rate, schedule=schedule)
    points = ...
    return ...''',
)

SAMPLING = Step(
    "sampling",
    "Sampling",
    figure=("gpt.html#write", "writing, token by token"),
    needs=("softmax", "tokenizer"),
    brief="""
`next_chances` gives the model the last `model.context` tokens. Only the last row of scores is
about what comes next. Divide it by the temperature, take your `softmax`, and return the chances
with `.tolist()`.

`write` rolls that loaded die `length` times, and adds each token to the rest before the next
roll. `random.choices(range(len(chances)), chances)[0]` is one roll. Return the new text,
without the prompt.""",
    code="""\
def next_chances(model, tokens, temperature):
    scores = ...
    return ...


def write(model, tokenizer, prompt, length, temperature, random):
    tokens, new = tokenizer.encode(prompt), []
    for _ in range(length):
        ...
    return ...""",
)

TRAIN = Step(
    "train",
    "Train it on the plays",
    figure=("gpt.html#train", "ours in training"),
    needs=("training",),
    brief="""
This is your model, under your loss and your training. Run it, and watch the loss fall. Guessing
would cost about 4.2, and counting pairs of letters about 2.5. The last tenth of the plays is
held back, to test it on.

When it ends, the knobs are saved as a file, so you need train only once.""",
    code="""\
from random import Random

from fogwalk import mean_loss
from fogwalk.data import plays

STEPS = 2500

text = plays()
tokenizer = Tokenizer(text)
tokens = tokenizer.encode(text)
cut = len(tokens) * 9 // 10

context, width, blocks, heads = 64, 64, 2, 4
model = GPT(len(tokenizer.letters), context, width, blocks, heads, Random(0))
losses = train(model, tokens[:cut], STEPS, 0.005)
model.save_knobs("my-own-gpt.safetensors")

held_back = examples(tokens[cut:], model.context)[::8]
print(f"Held-back loss: {mean_loss(model, held_back, loss):.2f}")
losses""",
)

WRITE = Step(
    "write",
    "Let it write",
    figure=("gpt.html#write", "ours writing"),
    needs=("model", "sampling"),
    brief="""
This makes a model of the same sizes, and loads the knobs that you trained. `compiled` gives the
same scores as your model, sooner. Run it again for another sample, or change the prompt and the
temperature.""",
    code="""\
from random import Random

from fogwalk.data import plays
from fogwalk.lessons.workshop.quick import compiled

tokenizer = Tokenizer(plays())
context, width, blocks, heads = 64, 64, 2, 4
model = GPT(len(tokenizer.letters), context, width, blocks, heads, Random(0))
model.load_knobs("my-own-gpt.safetensors")

prompt = "ROMEO:\\n"
length, temperature = 400, 0.8
new = write(compiled(model), tokenizer, prompt, length, temperature, Random())
print(prompt + new)""",
)

MARKED = (
    VALUE,
    NEURON,
    TOKENIZER,
    SOFTMAX,
    EMBEDDINGS,
    HEAD,
    HEADS,
    NORM,
    BLOCK,
    MODEL,
    TRAINING,
    SAMPLING,
)
FINALE = TRAIN, WRITE  # these have no check
STEPS = {step.key: step for step in (*MARKED, *FINALE)}


def name_of(step: Step) -> str:
    return f"step {MARKED.index(step) + 1}"


def built_on(step: Step) -> list[Step]:
    """Every step whose code it uses, however indirectly, in order."""
    needed = set(step.needs)
    for earlier in reversed(MARKED):
        if earlier.key in needed:
            needed.update(earlier.needs)
    return [earlier for earlier in MARKED if earlier.key in needed]
