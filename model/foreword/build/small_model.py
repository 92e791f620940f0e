"""A language's small model: wordfreq's list of single words, put right for writing with."""

import re
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
from numpy.typing import NDArray

from foreword.build.outputs import save_if_it_opens
from foreword.build.settings import BuildSettings
from foreword.build.word_lists import read_word_lists
from foreword.errors import ForewordError, how_to_install
from foreword.languages import ENGLISH, Language
from foreword.ngrams.file import BUNDLED_MODEL, load_model
from foreword.ngrams.grammar import ANY, Grammar, capital_share
from foreword.ngrams.model import NgramModel
from foreword.ngrams.repertoire import download_path
from foreword.ngrams.vocabulary import Vocabulary
from foreword.text.elision import split_elision
from foreword.text.tokens import MAX_WORD_LENGTH, PAST_LATIN, UNKNOWN, is_word, without_accents

CREDIT = """\
The words are from wordfreq, by Robyn Speer (https://github.com/rspeer/wordfreq), under CC BY-SA 4.0
(https://creativecommons.org/licenses/by-sa/4.0/). It draws on Wikipedia, Google Books Ngrams, the
Leeds Internet Corpus, ParaCrawl, OpenSubtitles and the freely available SUBTLEX lists."""

_N_WORDS = 150_000
_UNKNOWN_SHARE = 0.03
_RARE_FORM, _RARE_WORD = 1e-5, 5e-8
_BEYOND_CHANCE = 3
"""A word must be this many times as frequent as quoted English or lazy typing would make it."""
_AT_HOME = 10
"""What is blocked in English is a harmless word where it is this many times as frequent."""
_WRITTEN_WITH_DOTS = 0.08
"""Most writers leave `ё` plain, so this share of uses is enough to make it the right form."""
_COMMONEST_NAME = 1e-5
_SUREST_CAPITAL = 0.84
"""Too low to overrule a typed letter, since the case is only a guess."""

_Frequencies = dict[str, float]


def download_language(language: Language) -> Path:
    try:
        from wordfreq import get_frequency_dict
    except ModuleNotFoundError as error:
        advice = how_to_install(language.name, "languages", f"download {language.code}")
        raise ForewordError(advice) from error
    model = small_model(language, get_frequency_dict(language.code), get_frequency_dict("en"))
    path = download_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    save_if_it_opens(model, path)
    return path


def small_model(language: Language, listed: _Frequencies, english: _Frequencies) -> NgramModel:
    """Both lists have their commonest words first."""
    grammar = Grammar.of(language)
    words = _own_words(language, listed, english)
    spellings = _respell(language, words)
    unwanted = _misspelled(words) - spellings.keys() | _blocked(language, words, english)
    frequencies = _with_marks(language, words, grammar)
    tokens = sorted(frequencies)
    offered = np.array([is_word(token) and token not in unwanted for token in tokens])
    forms, shares = _cases(frequencies, grammar)
    unigram = np.array([frequencies[token] for token in tokens], np.float32)
    settings = {"language": language.code, "order": 1, "probabilities": True, "credit": CREDIT}
    if spellings:
        settings["spellings"] = " ".join(f"{plain} {other}" for plain, other in spellings.items())
    return NgramModel(Vocabulary(tokens, forms, offered, shares), unigram, [], settings)


def _own_words(language: Language, listed: _Frequencies, english: _Frequencies) -> _Frequencies:
    """In Foreword's tokens, and without the English that the list's sources quote."""
    quoted = median(listed.get(word, 0) / english[word] for word in islice(english, 100))
    own = "".join(language.words("letters"))
    spelling = re.compile(f"[a-z{own}']+" if own < PAST_LATIN else f"[a-z]+|[{own}]+")
    words: _Frequencies = {}
    for word, frequency in listed.items():
        if len(words) >= _N_WORDS:
            break
        if spelling.fullmatch(word) and frequency > _BEYOND_CHANCE * quoted * english.get(word, 0):
            token = split_elision(word)[-1]
            words[token] = words.get(token, 0) + frequency
    return {w: n for w, n in words.items() if is_word(w) and len(w) <= MAX_WORD_LENGTH}


def _respell(language: Language, words: _Frequencies) -> dict[str, str]:
    """Give `ß` and `ё` half of a word's uses, in place. Returns them by their plain spellings."""
    sharp_s = re.compile("|".join(language.words("sharp_s")) or "(?!)")
    pairs: dict[str, str] = {}
    for word in words:
        if "ё" in word:
            if words[word] > _WRITTEN_WITH_DOTS * words.get(plain := word.replace("ё", "е"), 0):
                pairs.setdefault(plain, word)
        elif "ss" in word and (marked := _with_sharp_s(word, sharp_s)) != word:
            pairs[word] = marked
    for plain, marked in pairs.items():
        words[plain] = words[marked] = (words.get(plain, 0) + words.get(marked, 0)) / 2
    distinct = language.words("distinct")
    return {plain: marked for plain, marked in pairs.items() if plain not in distinct}


def _with_sharp_s(word: str, pattern: re.Pattern[str]) -> str:
    """wordfreq writes `ss` for it."""
    at = 0
    while (at := word.find("ss", at)) >= 0:
        if pattern.search(f"{word[:at]}_{word[at + 2 :]}"):
            word = f"{word[:at]}ß{word[at + 2 :]}"
        at += 1
    return word


def _misspelled(words: _Frequencies) -> set[str]:
    """Those that are only another word without its accents."""
    pairs = ((without_accents(word), word) for word in words if not word.isascii())
    shares = [(bare, words.get(bare, 0) / words[word]) for bare, word in pairs if bare != word]
    lazy = median(share for _, share in shares[:100])
    return {bare for bare, share in shares if 0 < share < _BEYOND_CHANCE * lazy}


def _blocked(language: Language, words: _Frequencies, english: _Frequencies) -> set[str]:
    """English's own count too, unless they are at home here, like the Swedish `slut`."""
    own, borrowed = (read_word_lists(BuildSettings(language=o.code)) for o in (language, ENGLISH))
    loans = {word for word, n in words.items() if n < _AT_HOME * english.get(word, _RARE_WORD)}
    loans.difference_update(language.words("harmless"))
    return {*filter(own.blocks, words), *filter(borrowed.blocks, loans)}


def _with_marks(language: Language, words: _Frequencies, grammar: Grammar) -> _Frequencies:
    """wordfreq has no punctuation, and counts `l'` as `l` and `c'est` as two words."""
    counted = dict(zip(grammar.kinds, grammar.frequencies.tolist(), strict=True))
    elisions = language.words("elisions")
    marks = {kind: n for kind, n in counted.items() if ANY not in kind and not is_word(kind)}
    marks |= {form: counted[form] + _RARE_FORM for form in (*elisions, *language.words("fixed"))}
    marks |= {elision[:-1]: counted[elision[:-1]] for elision in elisions}
    marks[UNKNOWN] = _UNKNOWN_SHARE
    scale = (1 - sum(marks.values())) / sum(n for word, n in words.items() if word not in marks)
    scaled = {word: frequency * scale for word, frequency in words.items()}
    return {token: frequency for token, frequency in (scaled | marks).items() if frequency}


def _cases(frequencies: _Frequencies, grammar: Grammar) -> tuple[list[str], NDArray[np.float32]]:
    """wordfreq folds case. English knows many names, and the grammar has a guess for the rest."""
    english = load_model(BUNDLED_MODEL).vocabulary
    names = {
        english.tokens[i]: english.forms[i] for i in np.flatnonzero(english.capital_share > 0.9)
    }
    forms, shares = [], []
    for token, frequency in sorted(frequencies.items()):
        name = names.get(token, "") if frequency < _COMMONEST_NAME else ""
        forms.append("" if name.isupper() else name)
        shares.append(1 if forms[-1] else capital_share(token, grammar.capital_shares))
    return forms, np.minimum(np.round(shares, 2), _SUREST_CAPITAL).astype(np.float32)
