"""How many tokens a second the neural model decodes and reads on one thread, beside llama.cpp.

    python bench/decoding.py TEXTS [--llama-bench PROGRAM --gguf FILE]

It needs `foreword download`. At places in TEXTS that have 768 tokens before them, the network
writes its likeliest tokens up to the sentence's end. Before each pass, the n-grams and the text so
far draft the next words, as they do for ghost text. The time includes making the drafts.
FILE is the same network with Q8_0 weights. The two programs take turns.
"""

import argparse
import json
import os
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import tokenizers

from foreword import Document, Predictor
from foreword.evaluation import Text, format_table, prose_words, read_texts
from foreword.neural import DEFAULT_MODEL, store
from foreword.neural.network import Network
from foreword.neural.tokenizer import Tokenizer
from foreword.neural.window import ContextWindow
from foreword.sources.drafting import worth_checking
from foreword.text.tokens import tokenize

N_CONTEXT = 768
MOST_TOKENS = 24
N_ROUNDS = 3
WORDS_APART = 25


class Decoder:
    def __init__(self) -> None:
        folder = store.verified_folder(DEFAULT_MODEL)
        self.tokenizer, self._network = Tokenizer(folder), Network(folder)
        self._decode = tokenizers.Tokenizer.from_file(folder / store.TOKENIZER).compile().decode
        self._predictor = Predictor()

    def measure(self, text: Text, start: int) -> Counter[str]:
        """Reads the text before a word, then decodes from there with drafts and without."""
        tokens = self.tokenizer.context(text.content[:start])[-N_CONTEXT:]
        window, tally = ContextWindow(self._network), Counter(read=len(tokens))
        began = time.perf_counter()
        window.predict(tokens)
        tally["read_s"] = time.perf_counter() - began
        with self._predictor.opened(Document(text.content[:start], text.markup)) as document:
            context = self._predictor.context_at(document, start)
            for way in ("plain", "drafted") if context else ():
                began, written = time.perf_counter(), []
                while len(written) < MOST_TOKENS and not set(".?!\n") & set(self._decode(written)):
                    draft = self._draft(context, written) if way == "drafted" else ()
                    asked = np.array([*tokens, *written, *draft], np.int32)
                    rows = window.predict(asked, len(draft) + 1)
                    for row, guess in zip(rows, [*draft, None], strict=True):
                        written.append(int(row.argmax()))
                        if written[-1] != guess:
                            break
                tally.update({way: len(written), f"{way}_s": time.perf_counter() - began})
        return tally

    def _draft(self, context, written: list[int]) -> tuple[int, ...]:
        if tokenize(so_far := self._decode(written).strip()):
            context = self._predictor.reader.followed_by(context, so_far)
        return self.tokenizer.following(worth_checking(context))


def places(texts: list[Text], tokenizer: Tokenizer, most: int) -> Iterator[tuple[Text, int]]:
    for text in texts:
        starts = [start for start, _ in prose_words(text) if text.content[start - 1] == " "]
        late = [
            s for s in starts[::WORDS_APART] if len(tokenizer.context(text.content[:s])) > N_CONTEXT
        ]
        yield from ((text, start) for start in late[:most])


def llama_rates(program: Path, gguf: Path) -> list[float]:
    """Decoding after the same length of context, and reading that much."""
    common = [program, "-m", gguf, "-t", "1", "-r", "1", "-o", "json"]
    runs = [["-p", "0", "-n", "64", "-d", str(N_CONTEXT)], ["-p", str(N_CONTEXT), "-n", "0"]]
    return [json.loads(subprocess.check_output(common + run))[0]["avg_ts"] for run in runs]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path, metavar="TEXTS")
    parser.add_argument("--places", type=int, default=2, help="in each text (%(default)s)")
    parser.add_argument("--llama-bench", type=Path, metavar="PROGRAM")
    parser.add_argument("--gguf", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    decoder, tally, theirs = Decoder(), Counter(), []
    chosen = list(places(read_texts([arguments.texts]), decoder.tokenizer, arguments.places))
    if not chosen:
        parser.error(f"no text has more than {N_CONTEXT} tokens")
    for turn in range(N_ROUNDS):
        for place in chosen[turn::N_ROUNDS]:
            tally.update(decoder.measure(*place))
        if arguments.llama_bench:
            theirs.append(llama_rates(arguments.llama_bench, arguments.gguf))
    rates = {way: tally[way] / tally[f"{way}_s"] for way in ("drafted", "plain", "read")}
    rows = {
        "Foreword": {"decoded": rates["drafted"], "read": rates["read"]},
        "Foreword, without drafts": {"decoded": rates["plain"]},
    }
    if theirs:
        rows["llama.cpp"] = dict(zip(("decoded", "read"), np.median(theirs, axis=0), strict=True))
    print(format_table(rows, "pipe"), f"\n\n{tally['drafted']} tokens at {len(chosen)} places")


if __name__ == "__main__":
    main()
