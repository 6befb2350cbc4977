"""Runs a job in PyTorch, and prints the measurement. Arguments: the job's file, and the mode."""

import json
import resource
import sys
from pathlib import Path
from time import perf_counter

import torch
import transformers
from load import load_model, read_config
from safetensors.torch import load_file
from tokenizers import Tokenizer


def read_batch(path):
    return {name: x if x.is_floating_point() else x.long() for name, x in load_file(path).items()}


def parameter_groups(model, config, settings):
    """New parts learn faster than pretrained ones, and only matrices decay."""
    pretrained = ("encoder.", "classifier.") if getattr(config, "nliHead", False) else ("encoder.",)
    groups = {}
    for name, parameter in model.named_parameters():
        if parameter.requires_grad:
            rate = settings["learningRate"] * (1 if name.startswith(pretrained) else config.newPartsRate)
            decay = settings["weightDecay"] if parameter.dim() > 1 else 0
            groups.setdefault((rate, decay), []).append(parameter)
    return [{"params": members, "lr": rate, "weight_decay": decay} for (rate, decay), members in groups.items()]


def training(job, model, config, forward):
    """A function that takes a step, and the record that it fills."""
    model.train()
    optimiser = torch.optim.AdamW(parameter_groups(model, config, job["settings"]), fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, job["scheduleSteps"])
    record = {"losses": [], "gradientNorms": []}

    def step(batch):
        losses = forward(batch)
        sum(losses.values()).backward()
        norm = torch.nn.utils.clip_grad_norm_(model.parameters(), job["settings"]["clip"], foreach=True)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        record["losses"].append({name: loss.item() for name, loss in losses.items()})
        record["gradientNorms"].append(norm.item())

    return step, record


def inference(job, model, _config, forward):
    model.eval()
    record = {"logits": []}

    @torch.inference_mode()
    def step(batch):
        logits, _keypoints = forward(batch)
        if len(record["logits"]) < len(job["sample"]["labels"]):
            record["logits"] += logits.tolist()

    return step, record


def measure(job, mode):
    case = job["case"]
    base, _, compiled = mode.partition("+")
    torch.manual_seed(0)
    batches = [read_batch(path) for path in job["batches"]]
    config = read_config(job["model"], case["dropout"])
    model = load_model(job["model"], config, bare=base == "encoder")
    # Unused, but adduce's model holds its tokeniser too.
    _tokenizer = Tokenizer.from_file(str(Path(job["model"], "tokenizer.json")))

    started = perf_counter()
    if base == "bf16-weights":
        model.bfloat16()
    if compiled:
        # Freezing lets Inductor fold constants and pack weights.
        model.compile(dynamic=True, options={"freezing": case["phase"] == "inference"})
    forward = torch.autocast("cpu", torch.bfloat16, enabled=base == "bf16")(model)
    step, record = (training if case["phase"] == "training" else inference)(job, model, config, forward)

    seconds = []
    for index in range(case["warmup"] + case["steps"]):
        step_started = perf_counter()
        step(batches[index % len(batches)])
        seconds.append(perf_counter() - step_started)
        record.setdefault("firstStepSeconds", perf_counter() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {"runner": mode, "seconds": seconds, "peakBytes": peak, **record}


if __name__ == "__main__":
    transformers.logging.disable_progress_bar()
    print(json.dumps(measure(json.loads(Path(sys.argv[1]).read_text()), sys.argv[2])))
