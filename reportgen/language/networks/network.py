"""An encoder and an adapter, made ready once and then run by ONNX Runtime."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from safetensors import safe_open

from reportgen.language.networks.downloads import MULTILINGUAL, Model
from reportgen.language.networks.pieces import Pieces, pieces_of
from reportgen.language.networks.weights import CASE_STEP, WIDTH, adapted, piece_vectors
from reportgen.language.networks.workers import Workers
from reportgen.language.prepared import code_version, prepared
from reportgen.records.entries import Vectors

ADAPTERS = Path(__file__).with_name("adapters")
_BATCH = 256  # word pieces: few enough to stay in the processor's cache
_QUEUE = 64  # batches: enough to keep the workers busy during a chore


def adapter_file(job: str, base: Model) -> str:
    """The name of the adapter that does a job, such as "reader", on a base model."""
    return f"{job}-multilingual.safetensors" if base is MULTILINGUAL else f"{job}.safetensors"


class Network:
    """Nothing is loaded until it is run. With `first_only`, only the first piece is scored."""

    def __init__(
        self, model: Model, adapter: Path, workers: Workers, *, first_only: bool = False
    ) -> None:
        self._first_only = first_only
        self.model, self._adapter, self._workers = model, adapter, workers
        self._loading = Lock()
        self._loaded: Any = None
        self._vectors: dict[int, bytes] = {}  # the vector of each word piece met so far

    @cached_property
    def identity(self) -> str:
        """Changes with all that its output depends on."""
        version = code_version(self._adapter, *sorted(Path(__file__).parent.glob("*.py")))
        return f"{self._adapter.stem}-{self.model.revision[:8]}-{version}"

    @property
    def pieces(self) -> Pieces:
        return pieces_of(self.model)

    def run(self, runs: Iterable[Sequence[int]], keep: Callable[[Vectors], Any]) -> list[Any]:
        """For each run, its row of what `keep` makes of its batch's [run, piece, output].

        The first batches are worked on while the later runs are still being made.
        """
        results: dict[int, Any] = {}
        queued: deque[tuple[list[int], Future[Vectors]]] = deque()

        def collect() -> None:
            places, outputs = queued.popleft()
            results.update(zip(places, keep(self._workers.wait_for(outputs)), strict=True))

        for batch in _batches(runs):
            work = self._workers.submit(self._outputs, self._inputs(batch.values()))
            queued.append((list(batch), work))
            while queued and (len(queued) > _QUEUE or queued[0][1].done()):
                collect()
        while queued:
            collect()
        return [results[place] for place in range(len(results))]

    def load(self) -> Any:
        with self._loading:
            if self._loaded is None:
                self._loaded = self._session()
            return self._loaded

    def unload(self) -> None:
        self._loaded, self._vectors = None, {}

    def _inputs(self, runs: Collection[Sequence[int]]) -> Vectors:
        """[run, piece, WIDTH]"""
        known, pieces = self._vectors, [piece for run in runs for piece in run]
        if new := list({piece for piece in pieces if piece not in known}):
            vectors = piece_vectors(self.model, np.array(new))
            if self._cases is not None:
                vectors += self._cases[np.array(new) // CASE_STEP]
            known.update(zip(new, map(bytes, vectors), strict=True))
        rows = b"".join([known[piece] for piece in pieces])
        return np.frombuffer(rows, np.float32).reshape(len(runs), -1, WIDTH)

    def _outputs(self, inputs: Vectors) -> Vectors:
        return np.asarray(self.load().run(None, {"pieces": inputs})[0])

    @cached_property
    def _cases(self) -> "Vectors | None":
        with safe_open(self._adapter, "np") as file:
            return file.get_tensor("cases") if "cases" in file.keys() else None  # noqa: SIM118

    def _session(self) -> Any:
        # ONNX Runtime reports to Microsoft unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a core for each batch is faster than all for one
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_mem_pattern = False  # it would keep a plan for every shape of batch
        graph = prepared(self.identity, self._graph)
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

    def _graph(self) -> bytes:
        from reportgen.language.networks.graph import onnx_model

        weights = adapted(self.model, self._adapter)
        return onnx_model(weights, self.model.heads, first_only=self._first_only)


def _batches(runs: Iterable[Sequence[int]]) -> Iterator[dict[int, Sequence[int]]]:
    """Runs of one length, by their places. A batch is given as soon as it is full."""
    filling: defaultdict[int, dict[int, Sequence[int]]] = defaultdict(dict)
    for place, run in enumerate(runs):
        batch = filling[len(run)]
        batch[place] = run
        if (len(batch) + 1) * len(run) > _BATCH:
            yield filling.pop(len(run))
    yield from sorted(filling.values(), key=len, reverse=True)
