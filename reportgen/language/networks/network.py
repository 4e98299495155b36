"""An encoder and an adapter, made ready once and then run by ONNX Runtime."""

import hashlib
import os
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
from safetensors import safe_open

from reportgen.language.networks.downloads import MULTILINGUAL, Model
from reportgen.language.networks.pieces import Pieces, pieces_of
from reportgen.language.networks.weights import CASE_STEP, adapted, piece_vectors
from reportgen.locations import user_cache
from reportgen.records.entries import Vectors

ADAPTERS = Path(__file__).with_name("adapters")
_BATCH = 256  # word pieces: few enough to stay in the processor's cache


def adapter_file(job: str, base: Model) -> str:
    """The name of the adapter that does a job, such as "reader", on a base model."""
    return f"{job}-multilingual.safetensors" if base is MULTILINGUAL else f"{job}.safetensors"


class Network:
    """Nothing is loaded until it is run."""

    def __init__(self, model: Model, adapter: Path, threads: Executor) -> None:
        self.model, self._adapter, self._threads = model, adapter, threads
        self._loading = Lock()
        self._loaded: Any = None

    @cached_property
    def identity(self) -> str:
        """Changes with all that its output depends on."""
        digest = hashlib.sha256(self.model.revision.encode())
        for path in self._adapter, *sorted(Path(__file__).parent.glob("*.py")):
            digest.update(path.read_bytes())
        return f"{self._adapter.stem}-{digest.hexdigest()[:16]}"

    @property
    def pieces(self) -> Pieces:
        return pieces_of(self.model)

    def run(self, runs: Sequence[Sequence[int]], keep: Callable[[Vectors], Any]) -> list[Any]:
        """For each run, its row of what `keep` makes of its batch's [run, piece, output]."""
        by_length = defaultdict(list)
        for place, run in enumerate(runs):
            by_length[len(run)].append(place)
        batches = [
            places[start : start + size]
            for length, places in sorted(by_length.items(), reverse=True)
            for size in [max(1, _BATCH // length)]
            for start in range(0, len(places), size)
        ]

        used = np.array(sorted({piece for run in runs for piece in run}), np.int64)
        table = piece_vectors(self.model, used)
        if self._cases is not None:
            table += self._cases[used // CASE_STEP]

        def work(batch: list[int]) -> Any:
            rows = np.searchsorted(used, [runs[place] for place in batch])
            return keep(self.load().run(None, {"pieces": table[rows]})[0])

        results: list[Any] = [None] * len(runs)
        for batch, rows in zip(batches, self._threads.map(work, batches), strict=True):
            for place, row in zip(batch, rows, strict=True):
                results[place] = row
        return results

    def load(self) -> Any:
        with self._loading:
            if self._loaded is None:
                self._loaded = self._session()
            return self._loaded

    def unload(self) -> None:
        self._loaded = None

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
        return onnxruntime.InferenceSession(self._graph(), options, ["CPUExecutionProvider"])

    def _graph(self) -> Path | bytes:
        """Kept in the user's cache, named by its checksum. Losing it costs a few seconds.

        From a file, ONNX Runtime loads it in half the memory.
        """
        folder = user_cache() / "networks"
        for path in folder.glob(f"{self.identity}-*.onnx"):
            with suppress(OSError):
                if path.stem.endswith(f"-{zlib.crc32(path.read_bytes())}"):
                    return path
        from reportgen.language.networks.graph import onnx_model

        graph = onnx_model(adapted(self.model, self._adapter), self.model.heads)
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            draft = folder / f"{self.identity}.{os.getpid()}"
            draft.write_bytes(graph)
            draft.replace(folder / f"{self.identity}-{zlib.crc32(graph)}.onnx")
        return graph
