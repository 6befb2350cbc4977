"""The `compact` Decker in PyTorch, with PyTorch Geometric's R-GCN. Parameters outside those two have adduce's names."""

import torch
import torch.nn.functional as F
from lka import Mlp
from torch import nn

# PyTorch Geometric still calls this as it loads, and PyTorch has removed it.
torch.jit.script = lambda function, *_, **__: function
from torch_geometric.nn import RGCNConv

RELATIONS = 4
MASKED = -1e9


class Head(nn.Module):
    def __init__(self, config, classes):
        super().__init__()
        width, hidden = config.encoder["width"], config.graphWidth
        self.dropout = nn.Dropout(config.dropout)
        self.classifier = Mlp(width + 2 * hidden, hidden, classes)
        self.reader = Mlp(width, width, 3)

    def forward(self, summary, pairs, present):
        logits = self.classifier(self.dropout(summary)).float()
        if logits.shape[1] == 1:
            logits = F.pad(logits, (0, 2)) + logits.new_tensor([0, 0, MASKED])
        sides, silence = self.reader(self.dropout(pairs)).float().split([2, 1], 2)
        votes = (sides - silence).masked_fill(~present[..., None], MASKED)
        return logits + F.pad(votes.logsumexp(1) * present.any(1, keepdim=True), (0, 1))


class Graph(nn.Module):
    def __init__(self, config):
        super().__init__()
        width, hidden = config.encoder["width"], config.graphWidth
        self.heads = config.poolingHeads
        self.dropout = nn.Dropout(config.dropout)
        self.narrow, self.concept = nn.Linear(width, hidden), nn.Linear(width, hidden)
        self.layers = nn.ModuleList(RGCNConv(hidden, hidden, RELATIONS) for _ in range(config.graphLayers))
        self.fusion = nn.ModuleDict({part: nn.Linear(hidden, hidden) for part in ("query", "key", "value", "output")})

    def forward(self, claim, facts, concepts, batch):
        """The pooled knowledge, and the claim's last state."""
        query = self.narrow(claim)[:, None]
        nodes = torch.cat([query, self.narrow(facts), self.concept(concepts)], 1)
        count, size, _ = nodes.shape
        real = batch["shares"] > 0
        edges = torch.stack([(batch[end] + size * torch.arange(count)[:, None])[real] for end in ("sources", "targets")])
        states = nodes.flatten(0, 1)
        for layer in self.layers:
            states = self.dropout(F.gelu(layer(states, edges, batch["relations"][real])))
        own, knowledge = states.view(count, size, -1).split([1, size - 1], 1)

        def project(part, x):
            return self.fusion[part](x).unflatten(-1, (self.heads, -1)).transpose(1, 2)

        mask = torch.cat([batch["fact.present"], batch["concept.present"]], 1).bool()[:, None, None]
        pooled = F.scaled_dot_product_attention(
            project("query", query), project("key", knowledge), project("value", knowledge), mask
        )
        return self.fusion.output(pooled.flatten(1)), own[:, 0]


class Decker(nn.Module):
    def __init__(self, config, encoder):
        super().__init__()
        self.concepts, self.unknown_offset = config.concepts, config.unknownOffset
        self.encoder = encoder
        self.graph = Graph(config)
        self.commonsense, self.grounded = Head(config, 1), Head(config, 3)

    @staticmethod
    def convert(weights):
        """RGCNConv has other names, and keeps its matrices the other way round."""
        names = {"self.weight": "root", "self.bias": "bias", "weights": "weight"}
        for name in [name for name in weights if name.startswith("graph.layers.")]:
            *layer, rest = name.split(".", 3)
            tensor = weights.pop(name)
            weights[".".join([*layer, names[rest]])] = tensor.mT.contiguous() if tensor.dim() > 1 else tensor
        return weights

    def encode(self, batch, name):
        return self.encoder(input_ids=batch[f"{name}.ids"], attention_mask=batch[f"{name}.mask"])[0][:, 0]

    def forward(self, batch):
        claim = self.encode(batch, "claim")
        facts = self.encode(batch, "fact")[batch["fact.rows"]]
        pieces = self.encoder.get_input_embeddings()(batch["concept.ids"])
        concepts = (pieces * batch["concept.shares"][..., None].to(pieces.dtype)).unflatten(1, (self.concepts, -1)).sum(2)
        summary = torch.cat([claim, *self.graph(claim, facts, concepts, batch)], 1)
        bound, free = (head(summary, facts, batch["fact.present"].bool()) for head in (self.grounded, self.commonsense))
        if not self.training:
            bound = bound - bound.new_tensor([0, 0, self.unknown_offset])
        logits = torch.where(batch["grounded"].bool()[:, None], bound, free)
        return {"verdict": F.cross_entropy(logits, batch["label"])} if self.training else (logits, None)
