"""Training a GPT: beside jax-js and TensorFlow.js in one browser page, then beside PyTorch."""

import json
import math
from importlib.util import find_spec

from bench.gpt_workloads import SIZES, Training, others
from bench.training import HERE, InPage, OursInPage, page_with_peers
from bench.workloads import race, steps_a_second
from fogwalk.compiler.arrays.cores import count_cores

PEERS = "TF.js", "jax-js", "jax-js, own"
BATCHES = 8  # that the peers go round, made beforehand


def job_of(size):
    ours = Training(size)
    knobs = ours.model.named_parameters()
    batches = [zip(*ours.trainer.batches[index], strict=True) for index in range(BATCHES)]
    return ours.loss(), size._asdict() | {
        "knobs": {name: [knob.data.numbers.tolist(), knob.shape] for name, knob in knobs.items()},
        "batches": [[[t for row in rows for t in row] for rows in batch] for batch in batches],
    }


class PeerInPage(InPage):
    def __init__(self, page, peer, job, among="gptPeers"):
        start = f"([peer, job]) => {among}[peer](JSON.parse(job))"
        self.entry = page.evaluate_handle(start, [peer, json.dumps(job)])


class PyTorch:
    """Eager, with its fused attention, layer norm, GELU and Adam."""

    def __init__(self, size, job, threads):
        import torch

        self.use_threads = lambda: torch.set_num_threads(threads)
        self.size, self.steps, self.f = size, 0, torch.nn.functional
        self.knobs = {
            name: torch.tensor(numbers).view(shape).requires_grad_()
            for name, (numbers, shape) in job["knobs"].items()
        }
        self.batches = [torch.tensor(batch) for batch in job["batches"]]
        self.optimizer = torch.optim.Adam(self.knobs.values(), size.rate, fused=True)

    def score(self, tokens, answers):
        size, k, f = self.size, self.knobs, self.f

        def dense(x, name):
            return k[f"{name}.bias"].addmm(x, k[f"{name}.weights"])

        def level(x, name):
            return f.layer_norm(x, [size.width], k[f"{name}.gain"], k[f"{name}.bias"])

        x = (f.embedding(tokens.view(size.batch, -1), k["embeddings"]) + k["places"]).flatten(0, 1)
        for at in (f"blocks.{block}" for block in range(size.blocks)):
            levelled = level(x, f"{at}.before_lookup")
            parts = (dense(levelled, f"{at}.attention.{n}") for n in ("query", "key", "value"))
            heads = (
                p.view(size.batch, size.context, size.heads, -1).transpose(1, 2) for p in parts
            )
            mixes = f.scaled_dot_product_attention(*heads, is_causal=True)
            x = x + dense(mixes.transpose(1, 2).reshape(x.shape), f"{at}.attention.out")
            neurons = dense(level(x, f"{at}.before_network"), f"{at}.widen")
            x = x + dense(f.gelu(neurons, approximate="tanh"), f"{at}.narrow")
        return f.cross_entropy(level(x, "before_scores") @ k["embeddings"].T, answers)

    def train(self, steps):
        self.use_threads()
        for _ in range(steps):
            self.optimizer.zero_grad()
            self.score(*self.batches[self.steps % BATCHES]).backward()
            self.optimizer.step()
            self.steps += 1

    def loss(self):
        return self.score(*self.batches[0]).item()


def checked(peer, our_loss):
    assert math.isclose(peer.loss(), our_loss, rel_tol=1e-4), "It is not the same model."
    return peer


def peer_speed(peer, our_loss, seconds=1.0):
    return steps_a_second(checked(peer, our_loss), seconds)


def heading(title, *names):
    print(f"{title:<40}" + "".join(f"{name:>13}" for name in (*names, "ratio")), flush=True)


def report(name, ours, theirs):
    tokens = SIZES[name].batch * SIZES[name].context
    speeds = "".join(f"{tokens * speed:>13,.0f}" for speed in (*ours, *theirs))
    print(f"{name:<40}{speeds}{max(ours) / max(theirs):>12.1f}×", flush=True)


def report_others(written, wide):
    print("Writing with 2 × 64: {:,.0f} tokens a second, {:,.0f} past the context".format(*written))
    print("784-64-10, 5,000 points: 1 epoch {:.2f} s, 10 {:.2f} s, predict {:.2f} s".format(*wide))


def in_browser(browser, site_dir):
    workloads = (HERE / "gpt_workloads.py").read_text("utf-8")
    heading("Tokens a second, one core of the browser", "ours", *PEERS)
    for name, size in SIZES.items():
        loss, job = job_of(size)
        with page_with_peers(browser, site_dir) as (page, python):
            python(workloads)
            peers = [checked(PeerInPage(page, peer, job), loss) for peer in PEERS]
            ours, *theirs = race([OursInPage(python, f"Training(SIZES[{name!r}])"), *peers])
        report(name, [ours], theirs)
    with page_with_peers(browser, site_dir) as (_, python):
        python(workloads)
        both = python("import json; json.dumps(others())")
    report_others(*json.loads(both))


def on_desktop():
    counts = sorted({1, count_cores()})
    names = [f"{entry} on {count}" for entry in ("ours", "PyTorch") for count in counts]
    if find_spec("torch"):
        heading("Tokens a second on a desktop, by cores", *names)
        for name, size in SIZES.items():
            loss, job = job_of(size)
            ours = [Training(size, cores) for cores in counts]
            theirs = [checked(PyTorch(size, job, cores), loss) for cores in counts]
            speeds = race([*ours, *theirs], rounds=3)
            report(name, speeds[: len(ours)], speeds[len(ours) :])
    else:
        print("To compare with PyTorch, install the extra: .venv/bin/pip install -e '.[torch]'")
    report_others(*others())


def measure(browser, site_dir):
    in_browser(browser, site_dir)
    print()
    on_desktop()
