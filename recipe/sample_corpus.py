"""Sample English training text from SmolLM2-360M (Apache-2.0) on a GPU.

Each sample continues a short opener that sets its register; the opener's own
sentence is dropped. One JSON Lines file per genre is written, xz-compressed.

    python recipe/sample_corpus.py WEIGHTS_DIR OUT_DIR --seed 1 --batch 5632 --length 256

It needs torch, safetensors and tokenizers, which Foreword does not install.
"""

import argparse
import json
import lzma
import random
import re
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from tokenizers import Tokenizer

GENRES = json.loads(Path(__file__).with_name("openers.json").read_text())
END_OF_TEXT = 0
HEAD = 64
SENTENCE_END = re.compile(r"""[.!?]["'”’)]*(?=\s)|\n""")
FENCE = re.compile(r"^ *```.*?(^ *```|\Z)", re.S | re.M)
CONTACT = re.compile(r"\w@\w+\.\w|\d{3}[-. )]+\d{3}[-. ]\d{4}|https?://|www\.|\ufffd")


def rotate(x, cos, sin):
    first, second = x.chunk(2, -1)
    return x * cos + torch.cat([-second, first], -1) * sin


def before_attention(x, norm, qkv, cos, sin, groups: int):
    heads = F.linear(F.rms_norm(x, norm.shape, norm, 1e-5), qkv).view(len(x), -1, HEAD)
    q, k, v = heads.split([heads.shape[1] - 2 * groups, groups, groups], 1)
    return rotate(q, cos, sin).view(len(x), groups, -1, HEAD), rotate(k, cos, sin), v


def after_attention(x, attended, out, norm, gate_up, down):
    x = x + F.linear(attended.reshape(x.shape), out)
    gate, up = F.linear(F.rms_norm(x, norm.shape, norm, 1e-5), gate_up).chunk(2, -1)
    return x + F.linear(F.silu(gate) * up, down)


def draw(x, norm, embedding, temperature: float):
    logits = F.linear(F.rms_norm(x, norm.shape, norm, 1e-5), embedding).float()
    return (logits / temperature - (-torch.rand_like(logits).log()).log()).argmax(-1)


class Sampler:
    """Batched Llama decoding over a preallocated key-value cache."""

    def __init__(self, folder: Path, batch: int, length: int):
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        config = json.loads((folder / "config.json").read_text())
        weights = load_file(folder / "model.safetensors", device=self.device)

        def joined(layer, *names):
            return torch.cat([weights[f"model.layers.{layer}.{n}.weight"] for n in names])

        self.layers = [
            (
                joined(i, "input_layernorm"),
                joined(i, "self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
                joined(i, "self_attn.o_proj"),
                joined(i, "post_attention_layernorm"),
                joined(i, "mlp.gate_proj", "mlp.up_proj"),
                joined(i, "mlp.down_proj"),
            )
            for i in range(config["num_hidden_layers"])
        ]
        self.embedding, self.norm = (
            weights["model.embed_tokens.weight"],
            weights["model.norm.weight"],
        )
        self.groups = config["num_key_value_heads"]
        shape = (2, batch, self.groups, length, HEAD)
        self.cache = [self.norm.new_zeros(shape) for _ in self.layers]
        rates = config["rope_theta"] ** -(torch.arange(0, HEAD, 2) / HEAD)
        angles = torch.outer(torch.arange(length), rates).repeat(1, 2)
        self.cos, self.sin = angles.cos().to(self.norm), angles.sin().to(self.norm)
        steps = (before_attention, after_attention, draw)
        self.steps = [
            torch.compile(s, dynamic=False) if self.device == "cuda" else s for s in steps
        ]

    @torch.inference_mode()
    def fill(self, tokens: torch.Tensor, temperature: float) -> torch.Tensor:
        """Replace each -1 in `tokens` (batch, length) with a sampled token."""
        before, after, pick = self.steps
        tokens = tokens.to(self.device).clone()
        for t in range(tokens.shape[1] - 1):
            x = self.embedding[tokens[:, t]]
            cos, sin = self.cos[t].clone(), self.sin[t].clone()
            for layer, (keys, values) in zip(self.layers, self.cache, strict=True):
                q, keys[:, :, t], values[:, :, t] = before(x, *layer[:2], cos, sin, self.groups)
                attended = F.scaled_dot_product_attention(
                    q, keys[:, :, : t + 1], values[:, :, : t + 1]
                )
                x = after(x, attended.contiguous(), *layer[2:])
            given = tokens[:, t + 1]
            tokens[:, t + 1] = given.where(
                given >= 0, pick(x, self.norm, self.embedding, temperature)
            )
        return tokens.cpu()


@cache
def tokenizer(folder: Path) -> Tokenizer:
    return Tokenizer.from_file(str(folder / "tokenizer.json"))


def is_prose(line: str) -> bool:
    plain = sum(c.isalpha() or c in " .,!?'\"’“”" for c in line)
    return not line or (
        plain >= 0.9 * len(line) and line[0] not in " \t|" and not CONTACT.search(line)
    )


def clean(text: str, opener: str) -> str:
    """Whole sentences of prose after the opener; empty for a short or looping sample."""
    ends = [m.end() for m in SENTENCE_END.finditer(text)]
    if not ends:
        return ""
    starts_clean = not opener or opener[-1] in '\n.!?"'
    lines = FENCE.sub("", text[0 if starts_clean else ends[0] : ends[-1]]).strip().split("\n")
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(filter(is_prose, map(str.rstrip, lines)))).strip()
    words = text.lower().split()
    runs = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    return text if len(words) >= 25 and len(set(runs)) >= 0.93 * len(runs) else ""


def documents(folder: Path, rows, prompts) -> list[tuple[str, str]]:
    found = []
    for row, (genre, opener, skip) in zip(rows.tolist(), prompts, strict=True):
        row = [*row[skip:], END_OF_TEXT]
        if text := clean(tokenizer(folder).decode(row[: row.index(END_OF_TEXT)]) + " ", opener):
            found.append((genre, json.dumps({"text": text}, ensure_ascii=False) + "\n"))
    return found


def save(path: Path, lines: list[str]) -> None:
    path.write_bytes(lzma.compress("".join(lines).encode(), preset=9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--megabytes", type=float, default=200, help="stop at this much text")
    parser.add_argument("--seconds", type=float, default=420, help="or after this long")
    parser.add_argument("--batch", type=int, default=4096)
    parser.add_argument("--length", type=int, default=256)
    parser.add_argument("--temperature", type=float, default=0.9)
    args = parser.parse_args()
    random.seed(args.seed)
    torch.manual_seed(args.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for every cache length
    sampler = Sampler(args.weights, args.batch, args.length)
    lines, size, start, pending = defaultdict(list), dict.fromkeys(GENRES, 1), time.time(), []

    def collect(job) -> None:
        for genre, line in job.result():
            lines[genre].append(line)
            size[genre] += len(line)

    with ProcessPoolExecutor(8, get_context("spawn")) as pool:
        while sum(size.values()) < args.megabytes * 1e6 and time.time() - start < args.seconds:
            total = sum(size.values())
            behind = [g["share"] ** 3 * (total / size[name]) ** 2 for name, g in GENRES.items()]
            weights = behind if lines else [g["share"] for g in GENRES.values()]
            tokens, prompts = torch.full((args.batch, args.length), -1), []
            for row, genre in zip(
                tokens, random.choices(list(GENRES), weights, k=args.batch), strict=True
            ):
                opener = random.choice(GENRES[genre]["openers"])
                ids = [END_OF_TEXT, *tokenizer(args.weights).encode(opener).ids]
                row[: len(ids)] = torch.tensor(ids)
                prompts.append((genre, opener, len(ids)))
            rows = sampler.fill(tokens, args.temperature).numpy()
            pending.append(pool.submit(documents, args.weights, rows, prompts))
            while pending and pending[0].done():
                collect(pending.pop(0))
            print(f"{time.time() - start:.0f} s {sum(size.values()) / 1e6:.1f} MB", flush=True)
        for job in pending:
            collect(job)
        paths = [args.out / f"{genre}-{args.seed}.jsonl.xz" for genre in lines]
        list(pool.map(save, paths, lines.values()))


if __name__ == "__main__":
    main()
