"""Compare the four estimators, dropped articles and three sizes, as a Markdown table.

    python bench/estimators.py CORPUS_FOLDER TEXTS --models FOLDER

Each model is the bundled model's recipe with one change. Models already in FOLDER are reused.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from foreword import Predictor
from foreword.evaluation import evaluate, format_table, mean_of, read_groups

RECIPE = Path(__file__).parent.parent / "recipe" / "bundled_model.py"
CHANGES = {
    "kneser-ney": [],
    "stupid-backoff": ["--smoothing=stupid-backoff"],
    "katz": ["--smoothing=katz"],
    "interpolation": ["--smoothing=interpolation"],
    "no-articles": ["--drop-articles"],
    "8MB": ["--max-size=8MB"],
    "2MB": ["--max-size=2MB"],
}
COLUMNS = ("top1", "top3", "saved1", "saved5", "perplexity", "unknown")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("texts", type=Path)
    parser.add_argument("--models", type=Path, required=True)
    parser.add_argument("--every", type=int, default=5, help="score every Nth word only")
    arguments = parser.parse_args()
    arguments.models.mkdir(exist_ok=True)
    groups = read_groups([arguments.texts]).values()
    rows = {}
    for name, options in CHANGES.items():
        model = arguments.models / f"{name}.npz"
        if not model.exists():
            command = [sys.executable, RECIPE, arguments.corpus, "-o", model, *options]
            subprocess.run(command, check=True, stdout=sys.stderr)
        predictor = Predictor([model], learn=False)
        mean = mean_of([evaluate(predictor, texts, every=arguments.every) for texts in groups])
        rows[name] = {"MB": model.stat().st_size / 1e6} | {key: mean[key] for key in COLUMNS}
    print(format_table(rows, "pipe"))


if __name__ == "__main__":
    main()
