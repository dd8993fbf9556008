"""What Hugging Face calls an architecture's knobs and sizes."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..engine.arrays import Array


class Layout(NamedTuple):
    model_type: str
    class_name: str
    prefix: str  # of each tensor's name, which some folders leave out
    sizes: Mapping[str, str]  # their name for each of our arguments
    fixed: Mapping[str, object]  # where their configuration has a choice, and we have none
    unread: Mapping[str, object]  # written for their sake, and of no account to a loaded model
    tied: Mapping[str, str]  # the other name of a tensor that has two uses
    tensors: Mapping[str, list[str]]  # ours that stand side by side in each. {} is a block's number
    settled: Callable[[Any], Any] = dict  # a configuration, with what it leaves unsaid filled in

    def sizes_in(self, config: Mapping[str, Any]) -> dict[str, Any]:
        config = self.settled(config)
        for key, ours in self.fixed.items():
            if config.get(key, ours) != ours:
                raise ValueError(f"its {key} is {config[key]!r}, and only {ours!r} is read")
        return {ours: config[theirs] for ours, theirs in self.sizes.items()}

    def names(self, blocks: int) -> dict[str, list[str]]:
        return {
            theirs.format(block): [name.format(block) for name in ours]
            for block in range(blocks)
            for theirs, ours in self.tensors.items()
        }


def layout_for(config: Mapping[str, Any], layouts: Sequence[Layout]) -> Layout:
    known = {layout.model_type: layout for layout in layouts}
    if (model_type := config.get("model_type")) not in known:
        listed = " or ".join(map(repr, known))
        raise ValueError(f"its model_type is {model_type!r}, and only {listed} is read")
    return known[model_type]


def layer(theirs: str, *ours: str, weights: str = "weights") -> dict[str, list[str]]:
    return {
        f"{theirs}.weight": [f"{name}.{weights}" for name in ours],
        f"{theirs}.bias": [f"{name}.bias" for name in ours],
    }


QUERY_KEY_VALUE = [f"blocks.{{}}.attention.{part}" for part in ("query", "key", "value")]
GPT2 = Layout(
    model_type="gpt2",
    class_name="GPT2LMHeadModel",
    prefix="transformer.",
    sizes={"context": "n_positions", "width": "n_embd", "blocks": "n_layer", "heads": "n_head"},
    fixed={
        "activation_function": "gelu_new",
        "layer_norm_epsilon": 1e-5,
        "tie_word_embeddings": True,
        "scale_attn_weights": True,
        "scale_attn_by_inverse_layer_idx": False,
        "add_cross_attention": False,
    },
    unread={"attn_pdrop": 0.0, "embd_pdrop": 0.0, "resid_pdrop": 0.0},
    tied={"wte.weight": "lm_head.weight"},
    tensors={
        "wte.weight": ["embeddings"],
        "wpe.weight": ["places"],
        **layer("ln_f", "before_scores", weights="gain"),
        **layer("h.{}.ln_1", "blocks.{}.before_lookup", weights="gain"),
        **layer("h.{}.attn.c_attn", *QUERY_KEY_VALUE),
        **layer("h.{}.attn.c_proj", "blocks.{}.attention.out"),
        **layer("h.{}.ln_2", "blocks.{}.before_network", weights="gain"),
        **layer("h.{}.mlp.c_fc", "blocks.{}.widen"),
        **layer("h.{}.mlp.c_proj", "blocks.{}.narrow"),
    },
)


def settled_llama(config: Mapping[str, Any]) -> dict[str, Any]:
    """Version 5 of `transformers` moved the rotary settings into rope_parameters."""
    rotary = {"rope_theta": config.get("rope_theta", 10_000)}
    for key in "rope_parameters", "rope_scaling":
        rotary |= config.get(key) or {}
        if (kind := rotary.get("rope_type", rotary.get("type", "default"))) != "default":
            raise ValueError(
                f"its {key} asks for scaled rotary places ({kind!r}), which are not supported"
            )
    if (share := {**config, **rotary}.get("partial_rotary_factor")) not in (None, 1):
        raise ValueError(f"its partial_rotary_factor is {share!r}, and only 1 is read")
    for key in filter(config.get, ["quantization_config", "sliding_window", "rope_interleaved"]):
        raise ValueError(f"it asks for {key}, which is not supported")
    unsaid = {"num_key_value_heads": None, "head_dim": None, "tie_word_embeddings": False}
    unsaid |= {"rms_norm_eps": 1e-6, "max_position_embeddings": 2048}  # type: ignore[dict-item]
    return {**unsaid, **config, "rope_theta": rotary["rope_theta"]}


LLAMA_LAYERS = {
    "attention.query": "self_attn.q_proj",
    "attention.key": "self_attn.k_proj",
    "attention.value": "self_attn.v_proj",
    "attention.out": "self_attn.o_proj",
    "gate": "mlp.gate_proj",
    "widen": "mlp.up_proj",
    "narrow": "mlp.down_proj",
}
LLAMA = Layout(
    model_type="llama",
    class_name="LlamaForCausalLM",
    prefix="",
    sizes={
        "context": "max_position_embeddings",
        "width": "hidden_size",
        "blocks": "num_hidden_layers",
        "heads": "num_attention_heads",
        "groups": "num_key_value_heads",
        "head_size": "head_dim",
        "neurons": "intermediate_size",
        "rotary_base": "rope_theta",
        "epsilon": "rms_norm_eps",
        "tied": "tie_word_embeddings",
    },
    fixed={"hidden_act": "silu", "attention_bias": False, "mlp_bias": False},
    unread={},
    tied={"model.embed_tokens.weight": "lm_head.weight"},
    tensors={
        "model.embed_tokens.weight": ["embeddings"],
        "lm_head.weight": ["unembeddings"],
        "model.norm.weight": ["before_scores.gain"],
        "model.layers.{}.input_layernorm.weight": ["blocks.{}.before_lookup.gain"],
        "model.layers.{}.post_attention_layernorm.weight": ["blocks.{}.before_network.gain"],
        **{
            f"model.layers.{{}}.{theirs}.weight": [f"blocks.{{}}.{ours}.weights"]
            for ours, theirs in LLAMA_LAYERS.items()
        },
    },
    settled=settled_llama,
)


def side_by_side(arrays: list[Any]) -> Array:
    *rows, width = arrays[0].shape
    singles, numbers = [array("f", each.numbers) for each in arrays], array("f")
    for start in range(0, len(singles[0]), width):
        for single in singles:
            numbers += single[start : start + width]
    return Array(numbers, (*rows, width * len(arrays)))


def apart(whole: Array, count: int) -> list[Array]:
    if count == 1:
        return [whole]
    width, parts = whole.shape[-1] // count, [array("f") for _ in range(count)]
    for place, start in enumerate(range(0, len(whole.numbers), width)):
        parts[place % count] += whole.numbers[start : start + width]
    return [Array(part, (*whole.shape[:-1], width)) for part in parts]
