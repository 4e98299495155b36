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

from reportgen.language.networks.downloads import Model
from reportgen.language.networks.pieces import Pieces, pieces_of
from reportgen.language.networks.weights import adapted, piece_table
from reportgen.locations import user_cache
from reportgen.records.entries import Vectors

ADAPTERS = Path(__file__).with_name("adapters")
_BATCH = 256  # word pieces: few enough to stay in the processor's cache


class Network:
    """Nothing is loaded until it is run."""

    def __init__(self, model: Model, adapter: Path, threads: Executor) -> None:
        self.model, self._adapter, self._threads = model, adapter, threads
        self._loading = Lock()
        self._loaded: tuple[Any, Vectors] | None = None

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

        def work(batch: list[int]) -> Any:
            session, table = self.load()
            return keep(session.run(None, {"pieces": table[[runs[place] for place in batch]]})[0])

        results: list[Any] = [None] * len(runs)
        for batch, rows in zip(batches, self._threads.map(work, batches), strict=True):
            for place, row in zip(batch, rows, strict=True):
                results[place] = row
        return results

    def load(self) -> tuple[Any, Vectors]:
        with self._loading:
            if self._loaded is None:
                self._loaded = self._session(), piece_table(self.model)
            return self._loaded

    def unload(self) -> None:
        self._loaded = None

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

    def _graph(self) -> bytes:
        """Kept in the user's cache, behind a checksum. Losing it costs a few seconds."""
        path = user_cache() / "networks" / f"{self.identity}.bin"
        with suppress(OSError), path.open("rb") as file:
            checksum, graph = file.read(4), file.read()
            if graph and checksum == zlib.crc32(graph).to_bytes(4):
                return graph
        from reportgen.language.networks.graph import onnx_model

        graph = onnx_model(adapted(self.model, self._adapter), self.model.heads)
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(zlib.crc32(graph).to_bytes(4) + graph)
        return graph
