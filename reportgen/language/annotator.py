"""The way in to the language models: texts in, annotations and verdicts out, behind the cache."""

import platform
import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from importlib.metadata import version
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from reportgen.language import judge, reader
from reportgen.language.appraiser import Appraiser, appraiser_for
from reportgen.language.cache import TextCache
from reportgen.language.embedder import embed_texts
from reportgen.language.identification import ENGLISH
from reportgen.language.networks.downloads import (
    DEBERTA,
    MINILM,
    MULTILINGUAL,
    Model,
    fetch_missing,
)
from reportgen.language.networks.network import ADAPTERS, Network, adapter_file
from reportgen.language.networks.weights import WIDTH
from reportgen.language.networks.workers import Workers
from reportgen.language.reader import Reading
from reportgen.progress import Progress, quiet
from reportgen.records.entries import Annotation, Impression, Vectors, covered_text

_CHUNK = 300_000  # characters between saves, so that a stopped build keeps most of its work
_BLOCK = 5000  # responses embedded at once, to bound memory
_MANY = 10_000  # pairs, which take long enough to need a progress bar of their own

Input = TypeVar("Input", str, tuple[str, str])


class Annotator:
    """Loads each network only when some text is missing from the cache in `folder`.

    An adapter in the folder `adapters` replaces the packaged one of its name.
    """

    def __init__(
        self, folder: Path | None = None, progress: Progress = quiet, adapters: Path = ADAPTERS
    ) -> None:
        fetch_missing(progress)
        self._progress = progress
        self.cache = TextCache(folder)
        self.workers = Workers()
        self._recent: dict[tuple[str, str, frozenset[str]], Annotation] = {}
        self._adapters = adapters
        self.base = MINILM  # the small model that reads and embeds
        self._embedder = self._network("coder", MINILM)
        self._readers = {base: self._network("reader", base) for base in (MINILM, MULTILINGUAL)}
        self._judge = self._network("judge", DEBERTA)
        self._setting = _setting()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def use(self, base: Model) -> None:
        """From now on, read and embed with this model. Two models' vectors do not compare."""
        fetch_missing(self._progress, [base])
        if base is not self.base:
            self.base, self._recent = base, {}
            self._embedder = self._network("coder", base)

    def annotate(
        self,
        texts: Sequence[str],
        stop_words: Collection[str] = (),
        languages: Sequence[str] | None = None,
    ) -> list[Annotation]:
        """One Annotation a text. `stop_words` are stop words beyond the usual ones."""
        stops = frozenset(word.lower() for word in stop_words)
        keys = [(text, code, stops) for text, code in _with_languages(texts, languages)]
        missing = [key for key in dict.fromkeys(keys) if key not in self._recent]
        new = [text for text, _, _ in missing]
        readings = self.read(new, [code for _, code, _ in missing])
        made = self._with_vectors(new, [reader.annotation(its, stops) for its in readings])
        self._recent |= dict(zip(missing, made, strict=True))
        # Only this call's are kept: a watch asks for nearly the same texts next time.
        self._recent = {key: self._recent[key] for key in keys}
        return [self._recent[key] for key in keys]

    def read(
        self,
        texts: Sequence[str],
        languages: Sequence[str] | None = None,
        base: Model | None = None,
        task: str = "",
    ) -> list[Reading]:
        """Each text in its language, or else as English. With a `task`, progress is shown.

        A watch screens new responses while the last ones are analysed, so it names its own `base`.
        """
        base, given = base or self.base, _with_languages(texts, languages)
        fetch_missing(self._progress, [base])
        found = self._cached(self._readers[base], reader.read_texts, given, task)
        return [Reading(*pair, data) for pair, data in zip(given, found, strict=True)]

    def impressions(
        self, texts: Sequence[str], languages: Sequence[str] | None = None
    ) -> list[Impression]:
        return [reading.impression for reading in self.read(texts, languages)]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One unit vector a text. Those that make the same point lie close together."""
        return _rows(self._cached(self._embedder, embed_texts, texts, ""), WIDTH)

    def sides(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each answer and proposal, the log-odds that it is against, neither or for."""
        return self._judged(pairs)[:, judge.SIDE]

    def matches(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        """For each text and point, the log-odds that it denies it, does neither or makes it."""
        return self._judged(pairs)[:, judge.MATCH]

    @property
    def appraiser(self) -> Appraiser:
        return appraiser_for(self.base)

    def warm_up(self) -> None:
        """Load the networks now, so that the first new response does not wait for them."""
        reader.read_texts(self._readers[self.base], [("Ready.", ENGLISH)])
        embed_texts(self._embedder, ["Ready."])
        self._judge.load()

    def forget_unused(self) -> None:
        """Drop from the cache all that has not been asked for since the last call."""
        self.cache.prune()

    def unload(self) -> None:
        """Free the networks' memory. They load again if they are needed."""
        for network in self._embedder, *self._readers.values(), self._judge:
            network.unload()

    def close(self) -> None:
        self.workers.shutdown(cancel_futures=True)
        self.cache.close()

    def _network(self, job: str, model: Model) -> Network:
        path = self._adapters / adapter_file(job, model)
        adapter = path if path.exists() else ADAPTERS / path.name
        return Network(model, adapter, self.workers, first_only=job == "judge")

    def _with_vectors(self, texts: Sequence[str], read: Sequence[Annotation]) -> list[Annotation]:
        """Each remark is embedded alone: the rest of its response would only blur it."""
        done = []
        for start in range(0, len(texts), _BLOCK):
            if len(texts) > _BLOCK:
                self._progress("Comparing the responses", start, len(texts))
            block = list(zip(texts[start:], read[start : start + _BLOCK], strict=False))
            remarks = [covered_text(text, remark) for text, its in block for remark in its.remarks]
            ends = list(accumulate(len(its.remarks) for _, its in block))
            each = np.split(self.embed(remarks).astype(np.float16), ends[:-1])
            done += [replace(its, vectors=v) for (_, its), v in zip(block, each, strict=True)]
        return done

    def _judged(self, pairs: Sequence[tuple[str, str]]) -> Vectors:
        task = "Matching the responses to key points and sides" if len(pairs) > _MANY else ""
        return _rows(self._cached(self._judge, judge.judge_pairs, pairs, task), judge.OUTPUTS)

    def _cached(
        self,
        network: Network,
        work: Callable[[Network, Sequence[Input]], Sequence[Any]],
        inputs: Sequence[Input],
        task: str,
    ) -> list[bytes]:
        kind = f"{network.identity} {self._setting}"
        found = self.cache.get(kind, dict.fromkeys(inputs))
        sizes = {given: len(str(given)) for given in inputs if given not in found}
        # In order of size, so that a chunk has many texts of each length to run together.
        missing = sorted(sizes, key=sizes.__getitem__)
        done, total = 0, sum(sizes.values())
        for _, run in groupby(
            zip(accumulate(sizes[m] for m in missing), missing, strict=True),
            key=lambda pair: pair[0] // _CHUNK,
        ):
            if task:
                self._progress(task, done, total)
            chunk = [given for _, given in run]
            made = dict(zip(chunk, map(bytes, work(network, chunk)), strict=True))
            self.cache.put(kind, made)
            found |= made
            done += sum(sizes[given] for given in chunk)
        return [found[given] for given in inputs]


def _with_languages(texts: Sequence[str], languages: Sequence[str] | None) -> list[tuple[str, str]]:
    return list(zip(texts, languages or [ENGLISH] * len(texts), strict=True))


def _rows(values: Sequence[bytes], width: int) -> Vectors:
    return np.frombuffer(bytearray().join(values), np.float32).reshape(len(values), width)


def _setting() -> str:
    """All else that a cached value depends on. Processors round differently, hence the machine."""
    sources = ("embedder.py", "judge.py", "reader.py", "tokens.py", "token_rules.py")
    code = zlib.crc32(b"".join((Path(__file__).parent / name).read_bytes() for name in sources))
    libraries = [version(name) for name in ("onnxruntime", "spacy", "simplemma")]
    return f"{code} {libraries} {platform.node()} {platform.machine()}"
