"""Models of one's own, written the natural way, beside the peers at their best in one page."""

import json
from pathlib import Path

from bench.gpt import BATCHES, PeerInPage, checked
from bench.gpt_workloads import Size
from bench.training import OursInPage, page_with_peers
from bench.workloads import race
from fogwalk import Value, concatenate, mean_loss
from fogwalk.digits import PIXELS, ink_of
from fogwalk.playground.data.digits import read_digits
from fogwalk.publish.data import digits
from harness import own_models

RATE = 0.002
OURS = """
import json
from fogwalk import Adam, mean_loss
from fogwalk.compiler import Trainer

class Ours:
    '''Compiled once, as the peers are.'''

    def __init__(self, model, job):
        points, batch, rate = json.loads(job)
        optimizer = Adam(model.parameters(), rate)
        self.trainer = Trainer(model, points, optimizer, batch_size=batch)
        self.train = self.trainer.run

    def loss(self):
        self.trainer.store()
        return mean_loss(self.trainer.model, self.trainer.batches[0])
"""


def workloads():
    """Each is a title, a kind, code that makes our model, the points, and what the peers need."""
    data = read_digits(digits.build()["digits.zlib"])
    ink, labels = ink_of(data.pixels), data.target.values
    pictures = [(ink[n * PIXELS : (n + 1) * PIXELS].tolist(), labels[n]) for n in range(1000)]
    sizes = {"side": 28, "layers": 2, "batch": 32}
    yield "Digits, 3 × 3 filters: 8, 16", "convnet", "ConvNet(28)", pictures, sizes
    yield "Digits, 5 × 5 filters: 6, 14", "convnet", "ConvNet(28, (6, 14), 5)", pictures, sizes
    rnn, gpt = Size(1, 64, context=32, batch=32), Size(2, 64)
    yield "RNN of 64, 32 tokens", "rnn", "RNN(65, 64)", rnn.points()[:: rnn.context], rnn._asdict()
    model = "JoinedHeads(65, 64, 64, 2, 4)"
    yield (
        "GPT 2 × 64, hand-joined heads",
        "heads",
        model,
        gpt.points()[:: gpt.context],
        gpt._asdict(),
    )


def knobs_for_peers(model):
    """They get each block's heads as one matrix, which is their quickest way."""
    knobs = {}
    for name, knob in model.named_parameters().items():
        block, is_head, rest = name.partition(".heads.")
        name = f"{block}.attention.{rest.partition('.')[2]}" if is_head else name
        name = name.replace(".out.", ".attention.out.")
        knobs[name] = concatenate([knobs[name], knob], -1) if name in knobs else knob
    return {name: [knob.flatten().tolist(), knob.shape] for name, knob in knobs.items()}


def measure(browser, site_dir):
    print("Examples a second, one core of the browser", flush=True)
    for title, kind, code, points, sizes in workloads():
        model, batch = eval(code, vars(own_models)), sizes["batch"]
        points = list(points[: BATCHES * batch])
        parts = (zip(*points[at : at + batch], strict=True) for at in range(0, len(points), batch))
        batches = [[Value(side).flatten().tolist() for side in both] for both in parts]
        job = sizes | {"rate": RATE, "knobs": knobs_for_peers(model), "batches": batches}
        loss = mean_loss(model, points[:batch])
        with page_with_peers(browser, site_dir) as (page, python):
            python(Path(own_models.__file__).read_text("utf-8") + OURS)
            entry = OursInPage(python, f"Ours({code}, {json.dumps([points, batch, RATE])!r})")
            names = page.evaluate(f"Object.keys(ownPeers.{kind})")
            peers = [checked(PeerInPage(page, n, job, f"ownPeers.{kind}"), loss) for n in names]
            ours, *theirs = (batch * speed for speed in race([entry, *peers]))
        listed = "; ".join(f"{n} {speed:,.0f}" for n, speed in zip(names, theirs, strict=True))
        print(f"{title:<32}{ours:>9,.0f}{ours / max(theirs):>7.1f}×   {listed}", flush=True)
