"""Texts in, Annotations out: spaCy and the embedder at work side by side, behind the cache."""

import json
import os
import platform
import subprocess
import sys
import threading
import zlib
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Self

import numpy as np

from reportgen.language import models
from reportgen.language.cache import TextCache
from reportgen.language.embedder import DIMENSIONS, Embedder
from reportgen.language.models import Progress, quiet
from reportgen.records.entries import Annotation, Mention, Token, Vectors

_CHUNK = 2000  # texts between saves, so that a stopped build keeps most of its work


def thread_count() -> int:
    """How many cores to use: REPORTGEN_THREADS, or else all of them up to eight."""
    asked = os.environ.get("REPORTGEN_THREADS", "")
    return max(1, int(asked)) if asked.isdecimal() else min(8, os.cpu_count() or 1)


class Annotator:
    """Loads each model only when some text is missing from the cache in `folder`."""

    def __init__(self, folder: Path | None = None, progress: Progress = quiet) -> None:
        self._progress = progress
        self._models = models.find_models(progress)
        self._cache = TextCache(folder)
        self._threads = ThreadPoolExecutor(thread_count())
        self._loading = threading.Lock()
        self._embedder: Embedder | None = None
        self._tagger: subprocess.Popen[bytes] | None = None
        self._recent: dict[tuple[str, frozenset[str]], Annotation] = {}
        self._tags_kind = _kind("spacy", models.TAGGER_VERSION, "tagger.py", "points.py")
        self._vector_kind = _kind("onnxruntime", models.EMBEDDER_REVISION, "embedder.py")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def annotate(self, texts: Sequence[str], stop_words: Collection[str] = ()) -> list[Annotation]:
        """One Annotation a text. `stop_words` are stop words beyond the usual ones."""
        stops = frozenset(word.lower() for word in stop_words)
        new = [text for text in dict.fromkeys(texts) if (text, stops) not in self._recent]
        tags = self._cache.get(self._tags_kind, new)
        untagged = [text for text in new if text not in tags]
        tagging = self._threads.submit(self._tag, untagged)
        vectors = self.embed(new, "Reading the responses")
        tags |= tagging.result()
        tokens: dict[Token, Token] = {}
        for text, vector in zip(new, vectors, strict=True):
            self._recent[text, stops] = _annotation(tags.pop(text), vector, stops, tokens)
        # Only this call's are kept: a watch asks for nearly the same texts next time.
        self._recent = {(text, stops): self._recent[text, stops] for text in texts}
        return [self._recent[text, stops] for text in texts]

    def embed(self, texts: Sequence[str], task: str = "") -> Vectors:
        """One unit vector a text. With a `task`, progress is reported under that name."""
        found = self._cache.get(self._vector_kind, dict.fromkeys(texts))
        missing = [text for text in dict.fromkeys(texts) if text not in found]
        for start in range(0, len(missing), _CHUNK):
            chunk = missing[start : start + _CHUNK]
            made = {}
            for text, vector in zip(chunk, self._threads.map(self._vector, chunk), strict=True):
                made[text] = vector
                if task:
                    self._progress(task, start + len(made), len(missing))
            self._cache.put(self._vector_kind, made)
            found |= made
        joined = bytearray().join(found[text] for text in texts)
        return np.frombuffer(joined, dtype=np.float32).reshape(len(texts), DIMENSIONS)

    def warm_up(self) -> None:
        """Load both models now, so that the first new response does not wait for them."""
        self._tag(["Ready."])
        self._vector("Ready.")

    def stop_tagger(self) -> None:
        """Free spaCy's memory. It starts again if it is needed."""
        if self._tagger:
            self._tagger.kill()
            self._tagger.wait()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.stop_tagger()
        self._threads.shutdown()
        if self._tagger:
            self._tagger.communicate()  # closes its pipes
            self._tagger = None
        self._cache.close()

    def _vector(self, text: str) -> bytes:
        with self._loading:
            self._embedder = self._embedder or Embedder(self._models.embedder)
        return self._embedder(text).tobytes()

    def _tag(self, texts: list[str]) -> dict[str, bytes]:
        tags: dict[str, bytes] = {}
        for start in range(0, len(texts), _CHUNK):
            chunk = texts[start : start + _CHUNK]
            made = dict(zip(chunk, self._ask_tagger(chunk), strict=True))
            self._cache.put(self._tags_kind, made)
            tags |= made
        return tags

    def _ask_tagger(self, texts: list[str]) -> list[bytes]:
        if self._tagger is None or self._tagger.poll() is not None:
            self._tagger = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "reportgen.language.tagger_process",
                    self._models.tagger,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ
                | {
                    "OPENBLAS_NUM_THREADS": "1",
                    "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
                },
            )
        assert self._tagger.stdin and self._tagger.stdout
        try:
            self._tagger.stdin.write(json.dumps(texts).encode() + b"\n")
            self._tagger.stdin.flush()
        except OSError:
            raise models.damaged(self._models.tagger) from None
        lines = [self._tagger.stdout.readline() for _ in texts]
        if not lines[-1].endswith(b"\n"):
            raise models.damaged(self._models.tagger)
        return lines


def _kind(library: str, model: str, *sources: str) -> str:
    """Names all that a cached value depends on. Processors round differently, hence the machine."""
    code = [zlib.crc32(Path(__file__).with_name(name).read_bytes()) for name in sources]
    return f"{library} {version(library)} {model} {code} {platform.node()} {platform.machine()}"


def _annotation(
    tags: bytes, vector: Vectors, stops: frozenset[str], shared: dict[Token, Token]
) -> Annotation:
    fields, points, mentions = json.loads(tags)
    tokens = []
    for text, start, lemma, pos, tag, stop in fields:
        stop = stop or (bool(stops) and (lemma in stops or text.lower() in stops))
        token = Token(
            sys.intern(text), start, sys.intern(lemma), sys.intern(pos), sys.intern(tag), stop
        )
        tokens.append(shared.setdefault(token, token))
    return Annotation(
        tuple(tokens), tuple(map(tuple, points)), tuple(Mention(*m) for m in mentions), vector
    )
