"""LoRA on language models, and the folders of Hugging Face's PEFT."""

import json

import numpy as np
import ongrad as og
import pytest
from building import load, saved
from decoders import HIDDEN, LABELS, TEXTS, WIDTH, assert_same_logits, built_decoder, exported_decoder, runtime_logits
from onnx import numpy_helper
from safetensors.numpy import load_file, save_file

RANK = 4
CONFIG = {"peft_type": "LORA", "r": RANK, "lora_alpha": 6, "bias": "none", "modules_to_save": None, "rank_pattern": {}}
# For each module: its inputs, and where its outputs lie in the matrices of the builder's file.
MODULES = {
    "self_attn.q_proj": (WIDTH, [("attn.qkv_proj", 0, 64)]),
    "self_attn.k_proj": (WIDTH, [("attn.qkv_proj", 64, 32)]),
    "self_attn.v_proj": (WIDTH, [("attn.qkv_proj", 96, 32)]),
    "self_attn.qkv_proj": (WIDTH, [("attn.qkv_proj", 0, 128)]),
    "self_attn.o_proj": (64, [("attn.o_proj", 0, WIDTH)]),
    "mlp.up_proj": (WIDTH, [("mlp.up_proj", 0, HIDDEN)]),
    "mlp.gate_up_proj": (WIDTH, [("mlp.gate_proj", 0, HIDDEN), ("mlp.up_proj", 0, HIDDEN)]),
}


def key(module, matrix, layer=0):
    return f"base_model.model.model.layers.{layer}.{module}.lora_{matrix}.weight"


def random_adapters(modules):
    random, tensors = np.random.default_rng(2), {}
    for layer in range(2):
        for module in modules:
            inputs, parts = MODULES[module]
            for matrix, shape in (("A", (RANK, inputs)), ("B", (sum(part[2] for part in parts), RANK))):
                tensors[key(module, matrix, layer)] = random.normal(0, 0.2, shape).astype(np.float32)
    return tensors


def write(folder, tensors, **config):
    save_file(tensors, folder / "adapter_model.safetensors")
    (folder / "adapter_config.json").write_text(json.dumps(CONFIG | config))
    return folder


def merged_by_numpy(modules, tensors, scale):
    proto = built_decoder()
    stored = {tensor.name: tensor for tensor in proto.graph.initializer}
    for layer in range(2):
        for module in modules:
            change = scale * (tensors[key(module, "B", layer)] @ tensors[key(module, "A", layer)]).T
            for name, first, width in MODULES[module][1]:
                tensor = stored[f"model.layers.{layer}.{name}.weight"]
                matrix = numpy_helper.to_array(tensor).copy()
                matrix[:, first : first + width] += change[:, :width]
                change = change[:, width:]
                tensor.CopyFrom(numpy_helper.from_array(matrix, tensor.name))
    return proto


CHOICES = [
    ["self_attn.q_proj", "self_attn.v_proj"],
    ["self_attn.k_proj", "self_attn.o_proj", "mlp.up_proj"],
    ["self_attn.qkv_proj", "mlp.gate_up_proj"],
]


@pytest.mark.parametrize("use_rslora", [False, True])
@pytest.mark.parametrize("modules", CHOICES)
def test_a_folder_loads_merges_and_is_saved_as_it_was(modules, use_rslora, tmp_path):
    tensors = random_adapters(modules)
    adapted = og.lora.load_peft(load(built_decoder()), write(tmp_path, tensors, use_rslora=use_rslora))
    expected = runtime_logits(merged_by_numpy(modules, tensors, 6 / (2 if use_rslora else RANK)))
    assert_same_logits(adapted.run(TEXTS)["logits"], expected)
    assert_same_logits(runtime_logits(saved(adapted)), expected)
    reloaded = load(saved(adapted))
    assert_same_logits(runtime_logits(saved(og.lora.merge(reloaded))), expected)

    og.lora.save_peft(reloaded, tmp_path / "new/folder")
    np.testing.assert_equal(load_file(tmp_path / "new/folder/adapter_model.safetensors"), tensors)
    config = json.loads((tmp_path / "new/folder/adapter_config.json").read_text())
    assert (config["r"], config["lora_alpha"], config["use_rslora"]) == (RANK, 6, use_rslora)
    assert config["target_modules"] == sorted(module.split(".")[1] for module in modules)


@pytest.mark.parametrize("is_quantized", [False, True])
@pytest.mark.parametrize("modules", CHOICES)
def test_targets_give_pefts_tensors(modules, is_quantized, tmp_path):
    proto = built_decoder(is_quantized)
    adapted = og.lora.attach(load(proto), RANK, targets=[module.split(".")[1] for module in modules])
    assert_same_logits(adapted.run(TEXTS)["logits"], runtime_logits(proto))
    trainer = og.Trainer(adapted, "next_token", og.optim.Adam(0.01))
    losses = [trainer.step(TEXTS, LABELS) for _ in range(10)]
    assert losses[-1] < 0.9 * losses[0]
    assert_same_logits(runtime_logits(saved(adapted)), adapted.run(TEXTS)["logits"])
    og.lora.save_peft(adapted, tmp_path)
    shapes = {name: x.shape for name, x in load_file(tmp_path / "adapter_model.safetensors").items()}
    assert shapes == {name: x.shape for name, x in random_adapters(modules).items()}
    assert_same_logits(og.lora.load_peft(load(proto), tmp_path).run(TEXTS)["logits"], adapted.run(TEXTS)["logits"])


def test_some_layers_are_named_in_full(tmp_path):
    og.lora.save_peft(og.lora.attach(load(built_decoder()), targets="layers.1.*.q_proj"), tmp_path)
    config = json.loads((tmp_path / "adapter_config.json").read_text())
    assert config["target_modules"] == ["model.layers.1.self_attn.q_proj"]


def test_merging_into_4_bits_is_refused():
    with pytest.raises(og.InvalidArgumentError, match="would round the training away"):
        og.lora.merge(og.lora.attach(load(built_decoder(True))))


def test_half_precision_adapters_load(tmp_path):
    tensors = {name: np.float16(x) for name, x in random_adapters(CHOICES[0]).items()}
    adapted = og.lora.load_peft(load(built_decoder()), write(tmp_path, tensors))
    wide = {name: np.float32(x) for name, x in tensors.items()}
    assert_same_logits(adapted.run(TEXTS)["logits"], runtime_logits(merged_by_numpy(CHOICES[0], wide, 6 / RANK)))


Q = "self_attn.q_proj"
ONES = np.ones((RANK, WIDTH), np.float32)


@pytest.mark.parametrize(
    ("config", "changes", "cause"),
    [
        ({"peft_type": "IA3"}, {}, "peft_type is .IA3., and only LORA"),
        ({"use_dora": True}, {}, "use_dora is true"),
        ({"bias": "all"}, {}, "bias is .all."),
        ({"modules_to_save": ["lm_head"]}, {}, "modules_to_save"),
        ({"alpha_pattern": {"q_proj": 1}}, {}, "alpha_pattern"),
        ({"init_lora_weights": "pissa"}, {}, "changes the base weights"),
        ({"r": None}, {}, "its r or its lora_alpha is missing"),
        ({"r": 8}, {}, r"is float32 ?\[4, ?32\]; the model needs the shape \[8, ?32\]"),
        ({}, {key(Q, "A", 7): ONES}, "no layer of the model matches 'model.layers.7.self_attn.q_proj'"),
        ({}, {key("mlp.up_proj", "A"): ONES}, "no tensor .*up_proj.lora_B"),
        ({}, {key(Q, "A"): ONES * np.nan}, "is not finite"),
        ({}, {"base_model.model.model.embed_tokens.lora_embedding_A": ONES}, "lora_embedding_A' is not the lora_A"),
    ],
)
def test_a_folder_that_does_not_fit_is_refused(config, changes, cause, tmp_path):
    with pytest.raises(og.Error, match=f"cannot load the PEFT folder .*{cause}"):
        og.lora.load_peft(load(built_decoder(True)), write(tmp_path, random_adapters([Q]) | changes, **config))


def test_what_a_folder_cannot_hold_is_refused(tmp_path):
    model = load(exported_decoder())
    with pytest.raises(og.InvalidArgumentError, match="no adapters to save"):
        og.lora.save_peft(model, tmp_path)
    with pytest.raises(og.InvalidArgumentError, match=r"cannot hold 'head\.weight'"):
        og.lora.save_peft(og.lora.attach(model.with_head(3), targets="q_proj"), tmp_path)
    with pytest.raises(og.Error, match=r"adapter_config\.json"):
        og.lora.load_peft(model, tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_modules_are_those_of_the_architecture_beside_the_file(tmp_path):
    def targets(model, **options):
        og.lora.save_peft(og.lora.attach(model, **options), tmp_path / "adapter")
        return set(json.loads((tmp_path / "adapter/adapter_config.json").read_text())["target_modules"])

    (tmp_path / "model.onnx").write_bytes(built_decoder().SerializeToString())
    (tmp_path / "genai_config.json").write_text('{"model": {"type": "phi3"}}')
    phi = og.Model.load(tmp_path / "model.onnx")
    assert targets(phi) == {"qkv_proj", "o_proj", "gate_up_proj", "down_proj", "lm_head"}
    with pytest.raises(og.InvalidArgumentError, match="PEFT would drop its adapter; attach to qkv_proj"):
        targets(phi, targets="q_proj")
    for config in ('{"model": {"type": "llama"}}', "{", "[]"):
        (tmp_path / "genai_config.json").write_text(config)
        assert {"q_proj", "gate_proj"} < targets(og.Model.load(tmp_path / "model.onnx"))


def test_the_output_of_phi_2s_attention_is_dense(tmp_path):
    proto = built_decoder()
    for each in proto.graph.node:
        each.name = each.name.replace("gate_proj", "fc1")
    adapted = og.lora.load_peft(
        load(proto),
        write(tmp_path, {k.replace("o_proj", "dense"): x for k, x in random_adapters(["self_attn.o_proj"]).items()}),
    )
    expected = merged_by_numpy(["self_attn.o_proj"], random_adapters(["self_attn.o_proj"]), 6 / RANK)
    assert_same_logits(adapted.run(TEXTS)["logits"], runtime_logits(expected))
