"""Fit the scorer to the samples that collect.py saved. It needs only numpy and PyTorch.

python recipe/scorer/fit.py samples.npz -o model/foreword/data/scorer.npz
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

BATCH = 256
HIDDEN = (64, 32)


class Scorer(nn.Module):
    def __init__(self, examples: torch.Tensor) -> None:
        super().__init__()
        self.mean, self.spread = examples.mean(0), examples.std(0) + 0.1
        sizes = (examples.shape[1], *HIDDEN)
        self.hidden = nn.ModuleList(map(nn.Linear, sizes, HIDDEN))
        self.output = nn.Linear(HIDDEN[-1], 2)
        # It starts out as the first estimate, unchanged.
        nn.init.zeros_(self.output.weight)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        values = (features - self.mean) / self.spread
        for layer in self.hidden:
            values = layer(values).relu()
        return self.output(values)

    def arrays(self) -> list[np.ndarray]:
        """Each layer's weights and bias side by side, with the scaling folded into the first."""
        layers = [(layer.weight, layer.bias) for layer in (*self.hidden, self.output)]
        weights = layers[0][0] / self.spread
        layers[0] = (weights, layers[0][1] - weights @ self.mean)
        return [torch.column_stack(layer).detach().numpy() for layer in layers]


def losses(scorer: Scorer, samples: dict[str, torch.Tensor], rows: torch.Tensor) -> torch.Tensor:
    """The loss on the word, the loss on its case, and how often the word came first."""
    features, answer = samples["features"][rows].float(), samples["answer"][rows]
    is_real = torch.arange(features.shape[1]) < samples["width"][rows, None]
    change = torch.zeros(*is_real.shape, 2)
    change[is_real] = scorer(features[is_real])
    odds = (features[..., 0] + change[..., 0]).masked_fill(~is_real, -1e4)
    capital = samples["capital_prior"][rows].logit() + change[torch.arange(len(rows)), answer, 1]
    has_capital = samples["has_capital"][rows]
    case_loss = binary_cross_entropy_with_logits(
        capital, has_capital.float(), (has_capital >= 0).float()
    )
    first = (odds[:, 1:].argmax(1) + 1 == answer).float().mean()
    return torch.stack([cross_entropy(odds, answer), case_loss, first])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path)
    parser.add_argument("-o", "--output", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=5)
    arguments = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    samples = {name: torch.from_numpy(array) for name, array in np.load(arguments.samples).items()}
    everything = torch.arange(len(samples["answer"]))
    # Held out in long runs, since neighbouring samples share their word.
    is_held_out = everything // 2000 % 12 == 0
    held_out, training = everything[is_held_out], everything[~is_held_out]
    scorer = Scorer(samples["features"][::20, :2].float().flatten(0, 1))
    optimizer = torch.optim.AdamW(scorer.parameters(), weight_decay=0.05)
    n_steps = arguments.epochs * (len(training) // BATCH + 1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 6e-3, total_steps=n_steps)
    for epoch in range(arguments.epochs + 1):
        for rows in training[torch.randperm(len(training))].split(BATCH) if epoch else ():
            optimizer.zero_grad()
            losses(scorer, samples, rows)[:2].sum().backward()
            optimizer.step()
            schedule.step()
        with torch.no_grad():
            word, case, first = losses(scorer, samples, held_out).tolist()
        print(f"epoch {epoch}: word loss {word:.4f}, case loss {case:.4f}, first {first:.2%}")
    np.savez(arguments.output, *scorer.arrays())


if __name__ == "__main__":
    main()
