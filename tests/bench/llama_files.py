"""The real model in the files that each peer reads."""

import json

import gguf
import numpy
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.torch import load_file


def tensors_in(source):
    return {x: y.float().numpy() for x, y in load_file(source / "model.safetensors").items()}


def write_gguf(source, path):
    """llama.cpp's Q8_0."""
    config, saved = (
        json.loads((source / x).read_bytes()) for x in ("config.json", "tokenizer.json")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    vocabulary, special = saved["model"]["vocab"], {x["content"] for x in saved["added_tokens"]}
    pieces = sorted(vocabulary, key=vocabulary.get)
    file = gguf.GGUFWriter(path, "llama")
    file.add_block_count(config["num_hidden_layers"])
    file.add_context_length(config["max_position_embeddings"])
    file.add_embedding_length(config["hidden_size"])
    file.add_feed_forward_length(config["intermediate_size"])
    file.add_head_count(heads["q_proj"])
    file.add_head_count_kv(heads["k_proj"])
    file.add_layer_norm_rms_eps(config["rms_norm_eps"])
    file.add_rope_freq_base(config["rope_theta"])
    file.add_tokenizer_model("gpt2")
    file.add_tokenizer_pre("smollm")
    file.add_token_list(pieces)
    file.add_token_types([gguf.TokenType["CONTROL" if x in special else "NORMAL"] for x in pieces])
    file.add_token_merges(saved["model"]["merges"])
    file.add_eos_token_id(config["eos_token_id"])
    file.add_add_bos_token(False)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, numbers in tensors_in(source).items():
        if count := heads.get(name.split(".")[-2]):  # its rotary pairs are neighbours
            halves = numbers.reshape(count, 2, -1, numbers.shape[-1])
            numbers = halves.swapaxes(1, 2).reshape(numbers.shape)
        kind = gguf.GGMLQuantizationType["Q8_0" if numbers.ndim == 2 else "F32"]
        theirs = names.get_name(name, try_suffixes=[".weight"])
        file.add_tensor(theirs, gguf.quantize(numbers, kind), raw_dtype=kind)
    file.write_header_to_file()
    file.write_kv_data_to_file()
    file.write_tensors_to_file()
    file.close()


def write_onnx(source, path, bits):
    """The weights' products alone, with no attention, which flatters it.

    8 bits are as onnxruntime's dynamic quantization writes them, and transformers.js uses them.
    """
    tensors, nodes, constants = tensors_in(source), [], []

    def step(operation, *inputs, results=1, **settings):
        names = [f"{len(nodes)}.{n}" for n in range(results)]
        nodes.append(helper.make_node(operation, inputs, names, **settings))
        return names if results > 1 else names[0]

    def constant(numbers):
        constants.append(numpy_helper.from_array(numpy.asarray(numbers), f"c{len(constants)}"))
        return constants[-1].name

    def times(rows, name):
        weights = tensors[f"model.{name}.weight"].T
        if bits == 32:
            return step("MatMul", rows, constant(weights))
        scales = abs(weights).max(0) / 127
        wholes, scale, zero = step("DynamicQuantizeLinear", rows, results=3)
        rounded, zeros = numpy.rint(weights / scales).astype("i1"), numpy.zeros(len(scales), "i1")
        sums = step("MatMulInteger", wholes, constant(rounded), zero, constant(zeros))
        return step(
            "Mul", step("Cast", sums, to=TensorProto.FLOAT), step("Mul", scale, constant(scales))
        )

    last = step("Gather", "rows", constant([-1]))
    results = [times(last, "embed_tokens")]
    for block in range(sum(name.endswith("q_proj.weight") for name in tensors)):
        query, key, value = (times("rows", f"layers.{block}.self_attn.{x}_proj") for x in "qkv")
        gate, up = (times("rows", f"layers.{block}.mlp.{x}_proj") for x in ("gate", "up"))
        lookup = times(query, f"layers.{block}.self_attn.o_proj")
        network = times(step("Mul", gate, up), f"layers.{block}.mlp.down_proj")
        results += [step("Gather", x, constant([-1])) for x in (key, value, lookup, network)]
    joined, width = step("Concat", *results, axis=1), len(tensors["model.norm.weight"])
    given = helper.make_tensor_value_info("rows", TensorProto.FLOAT, ["tokens", width])
    result = helper.make_tensor_value_info(joined, TensorProto.FLOAT, None)
    graph = helper.make_graph(nodes, "products", [given], [result], constants)
    onnx.save(
        helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)]), path
    )
