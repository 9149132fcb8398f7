"""Counting the corpus's words and training their vectors."""

import re
import zlib
from collections import Counter
from pathlib import Path

import numpy as np

from radarcli.errors import RadarError
from radarcli.naming.vocabulary import Vocabulary
from radarcli.progress import Progress
from radarcli.syntax.identifiers import split_words
from radarcli.training.corpus import read_corpus, read_tokens

_WORD = re.compile(r"[a-z][a-z0-9]{0,19}|[0-9]")
_DIMENSIONS = 64
_NAMES_FOR_A_VECTOR = 5
_COMMON_NAMES = 6000


def train_words(corpus: Path, progress: Progress) -> Vocabulary:
    """As in the paper, word2vec learns from prose first and then from names. Our prose is doc comments."""
    try:
        from gensim.models import Word2Vec
    except ImportError as error:
        raise RadarError("training word vectors needs gensim; use Python 3.13 or older") from error

    prose, names, defined = [], [], set()
    for package, method in read_corpus(corpus, "train"):
        words = split_words(method.name)
        prose.append(split_words(method.doc) + words + split_words(method.parameters))
        names.append(words)
        defined.add((package, " ".join(words)))
    in_names = Counter(word for words in set(names) for word in words if _WORD.fullmatch(word))
    vectored = sorted(
        (word for word, uses in in_names.items() if uses >= _NAMES_FOR_A_VECTOR),
        key=lambda word: (-in_names[word], word),
    )
    if len(vectored) < 10:
        raise RadarError("the corpus has too few method names for word vectors; mine more code")

    with progress.task("Training word vectors", 2) as advance:
        # One worker and a fixed hash make the result repeatable.
        model = Word2Vec(
            prose,
            vector_size=_DIMENSIONS,
            min_count=3,
            workers=1,
            hashfxn=lambda word: zlib.crc32(word.encode()),
        )
        advance(1)
        model.train(names, total_examples=len(names), epochs=5)
    vectors = model.wv[vectored]
    vectors = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)

    files, packages = _count_words(corpus)
    english = _read_english(corpus)
    # A rare word of one package is as likely its typo as its jargon.
    attested = {word for word, count in files.items() if packages[word] > 1 or count >= 8}
    ordered = vectored + sorted((attested | english) - set(vectored))
    counts = [(files[word], packages[word], in_names[word], word in english) for word in ordered]
    usage = np.minimum(counts, np.iinfo(np.uint16).max).astype(np.uint16)
    spread = Counter(name for _, name in sorted(defined) if name)
    return Vocabulary(ordered, usage, vectors, dict(spread.most_common(_COMMON_NAMES)))


def _count_words(corpus: Path) -> tuple[Counter[str], Counter[str]]:
    files: Counter[str] = Counter()
    packages: Counter[str] = Counter()
    for _, tokens in read_tokens(corpus, "train"):
        here: Counter[str] = Counter()
        for token, count in tokens.items():
            for word in filter(_WORD.fullmatch, split_words(token)):
                here[word] += count
        files.update(here)
        packages.update(here.keys())
    return files, packages


def _read_english(corpus: Path) -> set[str]:
    path = corpus / "english.txt"
    return set(filter(_WORD.fullmatch, path.read_text("utf-8").lower().split())) if path.exists() else set()
