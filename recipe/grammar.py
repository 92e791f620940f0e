"""Fit each language's grammar.npz: which kinds of word follow which, and which have a capital.

    python3 run.py python recipe/reranker/gather.py CLONES TEXTS --list recipe/grammar.tsv
    python3 run.py uv run --group fit recipe/grammar.py TEXTS

TEXTS has a folder for each language.
"""

import argparse
from collections import Counter
from itertools import pairwise
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax

from foreword.evaluation import read_groups
from foreword.languages import Language, language_of
from foreword.ngrams.grammar import ANY, FILE_NAME, STEPS, capital_share, kind_of, names_of
from foreword.text.tokens import BOUNDARY, fold, is_word, tokenize

N_TOKENS, N_ENDINGS = 1200, 900
RANK = 48
N_EPOCHS, BATCH_SIZE, LEARNING_RATE, WEIGHT_DECAY = 5, 512, 0.02, 0.4
_WORDS_FOR_AN_ENDING = 8


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("texts", type=Path, metavar="TEXTS")
    for folder in sorted(parser.parse_args().texts.iterdir()):
        language, forms = language_of(folder.name), read_forms(folder)
        tokens = list(map(fold, forms))
        kinds = choose_kinds(Counter(tokens), language)
        numbers = np.array([kinds[kind_of(token, kinds)] for token in tokens])
        shares = capital_shares(forms)
        np.savez_compressed(
            language.folder / FILE_NAME,
            kinds=np.frombuffer(" ".join(kinds).encode(), np.uint8),
            frequencies=(np.bincount(numbers, None, len(kinds)) / len(tokens)).astype(np.float32),
            vectors=np.round(STEPS * fit_vectors(numbers, kinds)).astype(np.int8),
            cased=np.frombuffer(" ".join(shares).encode(), np.uint8),
            capital_percent=np.round(100 * np.array(list(shares.values()))).astype(np.uint8),
        )
        print(f"{language.name}: {len(tokens):,} tokens, {len(kinds)} kinds, {len(shares):,} cases")


def read_forms(folder: Path) -> list[str]:
    [texts] = read_groups([folder]).values()
    prose = "\n\n".join(text.markup.read(text.content, None)[0].text for text in texts)
    pairs = pairwise(["", BOUNDARY, *tokenize(prose)])
    return [form for last, form in pairs if not form == last == BOUNDARY]


def choose_kinds(counts: Counter[str], language: Language) -> dict[str, int]:
    """Forms with an apostrophe are among them, since wordfreq does not count those."""
    elisions = language.words("elisions")
    own = [token for token, _ in counts.most_common(N_TOKENS)]
    own += [*elisions, *(elision[:-1] for elision in elisions), *language.words("fixed")]
    uses, n_words = Counter[str](), Counter[str]()
    for token in filter(is_word, sorted(counts.keys() - own)):
        for ending in names_of(token)[1:-1]:
            uses[ending] += counts[token]
            n_words[ending] += 1
    endings = [name for name, _ in uses.most_common() if n_words[name] >= _WORDS_FOR_AN_ENDING]
    names = dict.fromkeys([ANY, *own, *endings[:N_ENDINGS]])
    return dict(zip(names, range(len(names)), strict=True))


def fit_vectors(numbers: np.ndarray, kinds: dict[str, int]) -> np.ndarray:
    """As in `Grammar.vectors`. Each is a sum over the kind's endings, so rare kinds learn too."""
    kin = np.zeros((len(kinds), 5), np.intp)
    for kind, row in zip(kinds, kin, strict=True):
        own = [kinds[name] for name in dict.fromkeys(names_of(kind)) if name in kinds][: len(row)]
        row[: len(own)] = own
    random = np.random.default_rng(1)
    prior = np.log(np.bincount(numbers, None, len(kinds)) + 0.5)
    triples = np.stack([numbers[1:-1], numbers[:-2], numbers[2:]], axis=1)
    order = np.concatenate([random.permutation(len(triples)) for _ in range(N_EPOCHS)])
    batches = order[: len(order) // BATCH_SIZE * BATCH_SIZE].reshape(-1, BATCH_SIZE)
    schedule = optax.cosine_decay_schedule(LEARNING_RATE, len(batches))
    optimizer = optax.adamw(schedule, weight_decay=WEIGHT_DECAY)

    def summed(parts: jax.Array) -> jax.Array:
        return parts.at[:, kinds[ANY]].set(0)[:, kin].sum(axis=2)

    def loss(parts: jax.Array, batch: jax.Array) -> jax.Array:
        vectors, (last, earlier, following) = summed(parts), batch.T
        is_in_sentence = (last != kinds[BOUNDARY])[:, None]
        logits = prior + (vectors[0, last] + vectors[1, earlier] * is_in_sentence) @ vectors[2].T
        return optax.softmax_cross_entropy_with_integer_labels(logits, following).mean()

    @jax.jit
    def step(parts: jax.Array, state: optax.OptState, batch: jax.Array) -> tuple:
        updates, state = optimizer.update(jax.grad(loss)(parts, batch), state, parts)
        return parts + updates, state

    parts = jnp.asarray(random.normal(0, 0.01, (3, len(kinds), RANK)))
    state = optimizer.init(parts)
    for batch in batches:
        parts, state = step(parts, state, triples[batch])
    return np.asarray(summed(parts))


def capital_shares(forms: list[str]) -> dict[str, float]:
    """In mid-sentence, for the endings and words that a shorter ending does not explain."""
    uses, capitals = Counter[str](), Counter[str]()
    for last, form in pairwise(forms):
        if (last[0].isalpha() or last == ",") and form.isalpha():
            uses[fold(form)] += 1
            capitals[fold(form)] += form[0].isupper()
    by_ending: dict[str, list[float]] = {}
    for word in uses:
        for ending in names_of(word)[1:]:
            by_ending.setdefault(ending, []).append(capitals[word] / uses[word])
    shares = {
        ending: float(np.mean(own))
        for ending, own in sorted(by_ending.items())
        if len(own) >= _WORDS_FOR_AN_ENDING
    }
    for word in sorted(uses, key=lambda word: (len(word), word)):
        expected = capital_share(word, shares)
        share = (capitals[word] + 0.3 * expected) / (uses[word] + 0.3)
        if abs(share - expected) > 0.08:
            shares[word] = share
    return shares


if __name__ == "__main__":
    main()
