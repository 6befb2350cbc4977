"""Reads an adduce model folder into transformers' encoder and the PyTorch LKA or Decker."""

import json
from pathlib import Path
from types import SimpleNamespace

from lka import BareEncoder, Lka
from safetensors.torch import load_file
from transformers import BertConfig, BertModel, DebertaV2Config, DebertaV2Model

# The PyTorch models have none of the ablations.
REQUIRED = {
    "adduce-lka": {"aggregator": "aae", "alignment": "dual", "residual": True, "pooling": True},
    "adduce-decker": {"pairs": True, "grounded": True, "claimNode": True, "edgeTypes": True, "pooling": "attention"},
}

EMBEDDING_NAMES = {
    "words": "embeddings.word_embeddings.weight",
    "positions": "embeddings.position_embeddings.weight",
    "types": "embeddings.token_type_embeddings.weight",
    "norm.weight": "embeddings.LayerNorm.weight",
    "norm.bias": "embeddings.LayerNorm.bias",
    "relative.table": "encoder.rel_embeddings.weight",
    "relative.norm.weight": "encoder.LayerNorm.weight",
    "relative.norm.bias": "encoder.LayerNorm.bias",
}
LAYER_NAMES = {
    "output": "attention.output.dense",
    "attentionNorm": "attention.output.LayerNorm",
    "expand": "intermediate.dense",
    "contract": "output.dense",
    "outputNorm": "output.LayerNorm",
}


def read_config(folder, dropout):
    config = json.loads(Path(folder, "config.json").read_text())
    for key, value in REQUIRED[config["format"]].items():
        if config[key] != value:
            raise SystemExit(f"The PyTorch model needs {key} to be {value}, and this model's is {config[key]}.")
    return SimpleNamespace(**{**config, "dropout": dropout})


def transformers_name(name, family):
    _, group, rest = name.split(".", 2)
    if group == "embeddings":
        return EMBEDDING_NAMES[rest]
    index, part, kind = rest.split(".")
    projection = f"attention.self.{part}{'' if family == 'bert' else '_proj'}"
    return f"encoder.layer.{index}.{LAYER_NAMES.get(part, projection)}.{kind}"


def load_encoder(config, weights):
    shape = SimpleNamespace(**config.encoder)
    common = {
        "vocab_size": shape.vocabulary,
        "hidden_size": shape.width,
        "num_hidden_layers": shape.layers,
        "num_attention_heads": shape.heads,
        "intermediate_size": shape.feedForward,
        "max_position_embeddings": shape.positions,
        "type_vocab_size": shape.tokenTypes,
        "layer_norm_eps": shape.epsilon,
        "hidden_dropout_prob": config.dropout,
        "attention_probs_dropout_prob": config.dropout,
    }
    if shape.family == "bert":
        kind, settings = BertModel, BertConfig(**common)
        options = {"add_pooling_layer": False, "attn_implementation": "sdpa"}
    elif shape.family == "deberta-v3":
        # transformers has no SDPA for disentangled attention.
        kind, options = DebertaV2Model, {}
        settings = DebertaV2Config(
            **common,
            position_buckets=shape.buckets,
            relative_attention=True,
            share_att_key=True,
            position_biased_input=False,
            norm_rel_ebd="layer_norm",
            pos_att_type=["p2c", "c2p"],
        )
    else:
        raise SystemExit(f"The PyTorch model has no {shape.family} encoder.")

    state = {transformers_name(name, shape.family): tensor for name, tensor in weights.items()}
    encoder, info = kind.from_pretrained(None, config=settings, state_dict=state, output_loading_info=True, **options)
    if any(info.values()):
        raise SystemExit(f"The weights do not fit transformers' encoder: {info}.")

    encoder.requires_grad_(not config.frozenEmbeddings)
    for index, layer in enumerate(encoder.encoder.layer):
        layer.requires_grad_(index >= config.frozenLayers)
    return encoder


def load_model(folder, config, bare=False):
    weights = load_file(Path(folder, "base.safetensors")) | load_file(Path(folder, "model.safetensors"))
    encoder = load_encoder(config, {name: weights.pop(name) for name in list(weights) if name.startswith("encoder.")})
    if bare:
        return BareEncoder(config, encoder)
    if config.format == "adduce-decker":
        # Imported here, so that PyTorch Geometric adds nothing to LKA's memory.
        from decker import Decker

        model, weights = Decker(config, encoder), Decker.convert(weights)
    else:
        model = Lka(config, encoder)
    model.load_state_dict(weights | encoder.state_dict(prefix="encoder."), assign=True)
    return model
