"""Trains the network that names a screenshot's cells, on cells that it draws itself.

    apt-get install fonts-cantarell fonts-comfortaa fonts-dejavu-core fonts-jura \
        fonts-liberation2 fonts-open-sans fonts-play fonts-quicksand fonts-roboto-unhinted \
        fonts-urw-base35
    pip install torch -e ".[vision]"
    python training/vision/train.py

It is seeded and uses one core. Another CPU or PyTorch may round otherwise, and give other weights.
"""

import argparse
import random
import re
from itertools import chain, islice, repeat
from pathlib import Path

import cv2
import numpy as np
import sheets
import torch
from torch import nn

from sweepcore.vision import _network

FAMILIES = (
    "C059 Cantarell Comfortaa DejaVuSans DejaVuSansMono DejaVuSerif Jura LiberationMono"
    " LiberationSans LiberationSerif NimbusSans OpenSans Play Quicksand Roboto RobotoCondensed"
    " URWBookman URWGothic"
)
STYLES = "Regular|Roman|Book|Medium|Demi|Semi[Bb]old|Bold|ExtraBold|Black"
BATCH = 128


def find_fonts(folder):
    paths = sorted(folder.rglob("*.[ot]tf"))
    fonts = []
    for family in FAMILIES.split():
        found = {p.stem: str(p) for p in paths if re.fullmatch(f"{family}(-({STYLES}))?", p.stem)}
        if not found:
            raise SystemExit(f"{folder} has no font {family}; --help names the packages")
        fonts += found.values()
    return fonts


def draw(count, fonts):
    cells = np.empty((count, _network.SIDE, _network.SIDE, 3), np.uint8)
    kinds = np.empty(count, np.int64)
    examples = chain.from_iterable(map(sheets.examples, repeat(fonts)))
    for at, example in enumerate(islice(examples, count)):
        cells[at], kinds[at] = example
    return cells, kinds


def build():
    layers = []
    shapes = (3, 32, 5), (32, 48, 3), (48, 64, 3), (64, 64, 3)
    for (before, after, size), stride in zip(shapes, _network.STRIDES, strict=True):
        convolution = nn.Conv2d(before, after, size, stride, size // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)]
    head = [nn.Flatten(), nn.Linear(64 * 3 * 3, 128), nn.ReLU(), nn.Linear(128, _network.KINDS)]
    return nn.Sequential(*layers, *head).to(memory_format=torch.channels_last)


def train(model, cells, kinds, steps):
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, total_steps=steps, pct_start=0.1
    )
    count = len(cells) // BATCH
    epochs = (np.random.permutation(count * BATCH).reshape(count, BATCH) for _ in repeat(None))
    for step, batch in enumerate(islice(chain.from_iterable(epochs), steps)):
        values = torch.from_numpy(cells[batch]).float()  # As in _network.normalised, but faster.
        values -= values.mean((1, 2), keepdim=True)
        values /= values.square().mean((1, 2, 3), keepdim=True).sqrt() + 6
        if step % 3 == 0:  # Other colours cost nothing to draw.
            values = values[..., torch.randperm(3)] * random.choice([-1, 1])
        with torch.autocast("cpu", torch.bfloat16):
            scores = model(values.permute(0, 3, 1, 2))
        truth = torch.from_numpy(kinds[batch])
        loss = nn.functional.cross_entropy(scores.float(), truth, label_smoothing=0.005)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 1000 == 0:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)


def export(model, path):
    """Folds each batch norm into its convolution, and puts the channels last, as NumPy has them."""
    model.eval()
    layers = []
    for at in range(0, 12, 3):
        fused = nn.utils.fuse_conv_bn_eval(model[at], model[at + 1])
        layers.append((fused.weight.permute(2, 3, 1, 0), fused.bias))
    dense, last = model[13], model[15]
    layers.append(
        (dense.weight.reshape(-1, 64, 3, 3).permute(2, 3, 1, 0).flatten(0, 2), dense.bias)
    )
    layers.append((last.weight.T, last.bias))
    arrays = {
        f"{name}{at}": np.ascontiguousarray(values.detach().numpy(), np.float16)
        for at, layer in enumerate(layers)
        for name, values in zip(("weight", "bias"), layer, strict=True)
    }
    np.savez_compressed(path, **arrays)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--fonts", type=Path, default="/usr/share/fonts")
    parser.add_argument("--cells", type=int, default=500_000)
    parser.add_argument("--steps", type=int, default=20_000)
    arguments = parser.parse_args()
    for seed in random.seed, np.random.seed, torch.manual_seed:
        seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    fonts = find_fonts(arguments.fonts)
    model = build()
    train(model, *draw(arguments.cells, fonts), arguments.steps)
    export(model, Path(_network.__file__).with_name("weights.npz"))
    cells, kinds = draw(10_000, fonts)
    print(f"right on fresh cells: {(_network.chances(cells).argmax(1) == kinds).mean():.2%}")


if __name__ == "__main__":
    main()
