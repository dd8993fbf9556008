"""Small random Llamas in Hugging Face's folders, and their arithmetic written apart, in NumPy."""

import json

import numpy

from fogwalk import Tokenizer
from fogwalk.language import tokenizer_file
from fogwalk.language.tokenizer import BytePairs, Marker
from harness.language import TEXT

TEMPLATE = (
    "{% for message in messages %}{% if loop.first and messages[0]['role'] != 'system' %}"
    "{{ '<|im_start|>system\nthe cat<|im_end|>\n' }}{% endif %}{{'<|im_start|>' + "
    "message['role'] + '\n' + message['content'] + '<|im_end|>' + '\n'}}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}"
)
PIECES = Tokenizer.pieces(TEXT + "\nuser\nassistant\nsystem" * 9, 299).vocabulary
START, END = len(PIECES), len(PIECES) + 1
CONFIG = {
    "model_type": "llama",
    "architectures": ["LlamaForCausalLM"],
    "vocab_size": END + 1,
    "max_position_embeddings": 300,
    "hidden_size": 24,
    "intermediate_size": 37,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "head_dim": 10,
    "rope_theta": 500,
    "rms_norm_eps": 1e-3,
    "tie_word_embeddings": True,
    "eos_token_id": END,
}


def turns(*contents):
    return [{"role": ("user", "assistant")[n % 2], "content": x} for n, x in enumerate(contents)]


def random_tensors(config):
    """Every number is one that both bfloat16 and float16 hold exactly."""
    width, neurons, size = (config[x] for x in ("hidden_size", "intermediate_size", "head_dim"))
    queries, keys = size * config["num_attention_heads"], size * config["num_key_value_heads"]
    shapes = {"model.embed_tokens": (config["vocab_size"], width), "model.norm": (width,)}
    if not config["tie_word_embeddings"]:
        shapes["lm_head"] = shapes["model.embed_tokens"]
    in_block = {
        **dict.fromkeys(["input_layernorm", "post_attention_layernorm"], (width,)),
        **dict.fromkeys(["self_attn.k_proj", "self_attn.v_proj"], (keys, width)),
        **dict.fromkeys(["mlp.gate_proj", "mlp.up_proj"], (neurons, width)),
        "self_attn.q_proj": (queries, width),
        "self_attn.o_proj": (width, queries),
        "mlp.down_proj": (width, neurons),
    }
    for block in range(config["num_hidden_layers"]):
        shapes |= {f"model.layers.{block}.{name}": shape for name, shape in in_block.items()}
    random = numpy.random.default_rng(0)
    return {
        f"{name}.weight": random.integers(-60, 60, shape) / 128 + (len(shape) == 1)
        for name, shape in shapes.items()
    }


def packed(tensors, kind):
    header, body = {}, b""
    for name, numbers in tensors.items():
        numbers = numbers.astype("<f2" if kind == "F16" else "<f4")
        content = (numbers.view("<u2")[..., 1::2] if kind == "BF16" else numbers).tobytes()
        span = len(body), len(body := body + content)
        header[name] = {"dtype": kind, "shape": numbers.shape, "data_offsets": span}
    written = json.dumps(header).encode()
    return len(written).to_bytes(8, "little") + written + body


def llama_folder(folder, kind="BF16", shards=1, template=TEMPLATE, **changes):
    """`changes` are to its config.json."""
    config, markers = CONFIG | changes, {"<|im_start|>": Marker(START), "<|im_end|>": Marker(END)}
    tensors = random_tensors(config)
    files = {
        "config.json": config,
        "tokenizer.json": tokenizer_file.describe(BytePairs(PIECES, markers=markers)),
        "tokenizer_config.json": {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "chat_template": template,
            "eos_token": "<|im_end|>",
        },
    }
    homes = dict.fromkeys(tensors, "model.safetensors")
    if shards > 1:
        names = [f"model-{n + 1:05}-of-{shards:05}.safetensors" for n in range(shards)]
        homes = {name: names[n % shards] for n, name in enumerate(tensors)}
        files["model.safetensors.index.json"] = {"metadata": {}, "weight_map": homes}
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    for home in set(homes.values()):
        own = {name: x for name, x in tensors.items() if homes[name] == home}
        (folder / home).write_bytes(packed(own, kind))
    return folder


def expected_chances(tokens, bits=32, **changes):
    """After each token, from the model that `llama_folder` writes."""
    config = CONFIG | changes
    tensors, size = random_tensors(config), config["head_dim"]

    def weight(name):
        numbers = tensors[f"{name}.weight"].astype("f4")
        step = abs(numbers).max(-1, keepdims=True) / numpy.float32(127)
        return numpy.rint(numbers / step) * step if bits == 8 and numbers.ndim > 1 else numbers

    def level(x, name):
        return (
            x / numpy.sqrt((x**2).mean(-1, keepdims=True) + config["rms_norm_eps"]) * weight(name)
        )

    def softmax(x):
        raised = numpy.exp(x - x.max(-1, keepdims=True))
        return raised / raised.sum(-1, keepdims=True)

    def heads(x, name):
        split = (x @ weight(name).T).reshape(len(x), -1, size).swapaxes(0, 1)
        return split.repeat(config["num_attention_heads"] // len(split), axis=0)

    def as_turned(x):
        speeds = float(config["rope_theta"]) ** (-numpy.arange(0, size, 2) / size)
        turning = numpy.exp(1j * numpy.outer(range(len(tokens)), speeds))
        return (x[..., : size // 2] + 1j * x[..., size // 2 :]) * turning

    x = weight("model.embed_tokens")[tokens].astype(float)
    for block in (f"model.layers.{n}" for n in range(config["num_hidden_layers"])):
        rows = level(x, f"{block}.input_layernorm")
        q, k, v = (heads(rows, f"{block}.self_attn.{part}_proj") for part in "qkv")
        matches = (as_turned(q) @ as_turned(k).conj().mT).real / size**0.5
        mixes = softmax(numpy.where(numpy.tri(len(x)), matches, -numpy.inf)) @ v
        x = x + mixes.swapaxes(0, 1).reshape(len(x), -1) @ weight(f"{block}.self_attn.o_proj").T
        rows = level(x, f"{block}.post_attention_layernorm")
        gate, up = (rows @ weight(f"{block}.mlp.{part}_proj").T for part in ("gate", "up"))
        x = x + (gate / (1 + numpy.exp(-gate)) * up) @ weight(f"{block}.mlp.down_proj").T
    table = "model.embed_tokens" if config["tie_word_embeddings"] else "lm_head"
    return softmax(level(x, "model.norm") @ weight(table).T)
