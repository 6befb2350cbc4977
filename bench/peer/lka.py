"""LKA in PyTorch, with AAE and both alignment heads. Parameters outside the encoder have adduce's names."""

import math

import torch
import torch.nn.functional as F
from torch import nn

HEAD_WIDTH = 64
EXPERTS = 4


class Mlp(nn.Module):
    def __init__(self, inputs, hidden, outputs):
        super().__init__()
        self.hidden = nn.Linear(inputs, hidden)
        self.output = nn.Linear(hidden, outputs)

    def forward(self, x):
        return self.output(F.gelu(self.hidden(x)))


class Reader(nn.Module):
    """Attention to one side's tokens. Its keys and values serve every step."""

    def __init__(self, width):
        super().__init__()
        self.heads = max(1, width // HEAD_WIDTH)
        self.query, self.key, self.value = (nn.Linear(width, width) for _ in range(3))

    def split(self, x):
        return x.unflatten(-1, (self.heads, -1)).transpose(1, 2)

    def remember(self, states, mask):
        return self.split(self.key(states)), self.split(self.value(states)), mask.bool()[:, None, None]

    def forward(self, x, memory):
        return F.scaled_dot_product_attention(self.split(self.query(x)), *memory).transpose(1, 2).flatten(2)


class Aae(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.merge = nn.Linear(2 * width, width)
        self.gate = Mlp(2 * width, math.ceil(width / 8), EXPERTS)

    def forward(self, claim, table):
        both = torch.cat([claim, table], -1)
        gate = self.gate(both).softmax(-1)
        merged, product, total, difference = gate.split(1, -1)
        state = merged * self.merge(both) + product * (claim * table)
        return state + total * (claim + table) + difference * (claim - table), gate


def encode(encoder, batch):
    return encoder(input_ids=batch["ids"], token_type_ids=batch["types"], attention_mask=batch["mask"])[0]


def masked_mean(x, mask):
    shares = (mask / mask.sum(1, keepdim=True).clamp(min=1)).to(x.dtype)
    return (x * (shares[..., None] if x.dim() == 3 else shares)).sum(1)


def divergence(logits, targets, mask):
    """KL(target ‖ sigmoid(logit)), over each example's tokens."""
    entropy = -torch.xlogy(targets, targets) - torch.xlogy(1 - targets, 1 - targets)
    return masked_mean(F.binary_cross_entropy_with_logits(logits, targets, reduction="none") - entropy, mask)


def triplet_loss(states, groups, draw, margin):
    """Each token is an anchor. Its positive and negative are the eligible tokens with the highest draws."""
    anchors, others = groups[:, :, None], groups[:, None]
    candidates = (anchors >= 0) & (others >= 0) & ~torch.eye(groups.shape[1], dtype=torch.bool)
    priorities = draw + 1

    def distance_to(eligible):
        priority, choice = (priorities * eligible).max(2)
        picked = states.gather(1, choice[..., None].expand_as(states))
        return torch.linalg.vector_norm(states - picked, dim=2), priority > 0

    near, has_positive = distance_to(candidates & (anchors == others))
    far, has_negative = distance_to(candidates & (anchors != others))
    return masked_mean(F.relu(near - far + margin), has_positive & has_negative)


class Lka(nn.Module):
    def __init__(self, config, encoder):
        super().__init__()
        width = config.encoder["width"]
        self.config = config
        self.encoder = encoder
        self.dropout = nn.Dropout(config.dropout)
        self.interaction = nn.ModuleDict({"claim": Reader(width), "table": Reader(width), "norm": nn.LayerNorm(width)})
        self.aggregator = nn.ModuleDict({"aae": Aae(width)})
        regular, head = (Mlp(width, math.ceil(width / 2), 1) for _ in range(2))
        views = nn.ParameterDict({view: torch.zeros(width) for view in ("last", "table")})
        adversarial = nn.ModuleDict({"head": head, "views": views})
        self.alignment = nn.ModuleDict({"regular": regular, "adversarial": adversarial})
        self.classifier = Mlp(2 * width, width, len(config.labels))

    def forward(self, batch):
        """The losses in training; otherwise the logits, and each token's probability of being a keypoint."""
        states = encode(self.encoder, batch)
        last, gates = self.interact(states, batch)
        logits = self.classifier(self.dropout(torch.cat([masked_mean(last, batch["mask"]), states[:, 0]], 1)))
        keypoint_logits = self.alignment.regular(last).squeeze(2).float()
        if not self.training:
            return logits, keypoint_logits.sigmoid()

        config = self.config
        shape = batch["ids"].shape
        if "draw0" in batch:
            *normal, uniform = batch["draw0"], batch["draw1"], batch["draw2"]
        else:
            normal, uniform = torch.randn(2, *shape), torch.rand(*shape, shape[1])
        regular, adversarial = self.alignment_losses(batch, states, last, keypoint_logits, normal)
        use = masked_mean(sum(gates).float(), batch["mask"])
        losses = {
            "verdict": F.cross_entropy(logits.float(), batch["label"]),
            "regular": config.alignmentWeight * regular,
            "adversarial": config.alignmentWeight * adversarial,
            "contrastive": config.contrastiveWeight * triplet_loss(states, batch["groups"], uniform, config.margin),
            "balance": config.balanceWeight * (use / use.mean(1, keepdim=True) - 1).square(),
        }
        return {name: loss.mean() for name, loss in losses.items()}

    def interact(self, states, batch):
        parts = self.interaction
        claim_memory = parts.claim.remember(states, batch["claimMask"])
        table_memory = parts.table.remember(states, batch["tableMask"])
        state, gates = states, []
        for _ in range(self.config.steps):
            claim = parts.claim(state, claim_memory)
            update, gate = self.aggregator.aae(claim, parts.table(claim, table_memory))
            state = parts.norm(state + self.dropout(update))
            gates.append(gate)
        return state, gates

    def alignment_losses(self, batch, states, last, logits, normal):
        labels, mask = batch["keypoints"], batch["mask"]
        keypoint = labels + normal[0].abs() * self.config.tolerance
        other = 1 - labels + normal[1].abs() * self.config.tolerance
        adversary = self.alignment.adversarial
        on_last = adversary.head(last + adversary.views["last"]).squeeze(2).float()
        on_table = adversary.head(states + adversary.views["table"]).squeeze(2).float()
        agreeing = divergence(on_last, logits.detach().sigmoid(), mask)
        opposing = divergence(on_table, 1 - labels, batch["tableMask"])
        return divergence(logits, keypoint / (keypoint + other), mask), agreeing + opposing


class BareEncoder(nn.Module):
    """The encoder with only a classification head on its first token."""

    def __init__(self, config, encoder):
        super().__init__()
        width = config.encoder["width"]
        self.encoder = encoder
        self.dropout = nn.Dropout(config.dropout)
        self.classifier = Mlp(width, width, len(config.labels))

    def forward(self, batch):
        logits = self.classifier(self.dropout(encode(self.encoder, batch)[:, 0]))
        return {"verdict": F.cross_entropy(logits, batch["label"])}
