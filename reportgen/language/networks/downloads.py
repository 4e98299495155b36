"""The two pretrained models, fetched the first time. The only network use there is."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple

from reportgen.errors import ReportgenError
from reportgen.locations import user_cache
from reportgen.progress import Progress, quiet

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
_TRIES = 4
_PAUSE = 1.0  # seconds, and longer each time
_TIMEOUT = 60  # seconds of silence
_CARRY_OVER = (
    "On a machine with a network, run `reportgen models --to FOLDER`. Copy that folder to this "
    "machine and set the environment variable REPORTGEN_MODELS to its path."
)


class Pinned(NamedTuple):
    size: int
    sha256: str


@dataclass(frozen=True, eq=False)
class Model:
    repository: str
    revision: str
    heads: int  # of attention
    files: Mapping[str, Pinned]

    @property
    def name(self) -> str:
        return f"{self.repository.partition('/')[2]}-{self.revision[:8]}"

    @property
    def folder(self) -> Path:
        return Path(os.environ.get("REPORTGEN_MODELS") or user_cache() / "models") / self.name

    def has(self, name: str) -> bool:
        path = self.folder / name
        return path.is_file() and path.stat().st_size == self.files[name].size

    def checked(self, name: str) -> Path:
        """The path of one of its files, once that is known to be the one that was pinned."""
        if not self.has(name) or _sha256(self.folder / name) != self.files[name].sha256:
            raise ReportgenError(
                f"The model in {self.folder} is damaged, perhaps by an unfinished copy. Delete "
                "that folder, then build again to fetch it, or carry it over again with "
                "`reportgen models --to`."
            )
        return self.folder / name


MINILM = Model(
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    12,
    {
        TOKENIZER: Pinned(
            466_247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"
        ),
        WEIGHTS: Pinned(
            90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
        ),
    },
)
DEBERTA = Model(
    "cross-encoder/nli-deberta-v3-xsmall",
    "a150876415327c80daeff35ca6f68f5ed8cf5c24",
    6,
    {
        TOKENIZER: Pinned(
            8_656_624, "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"
        ),
        WEIGHTS: Pinned(
            283_353_172, "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"
        ),
    },
)
MODELS = (MINILM, DEBERTA)


def fetch_missing(progress: Progress = quiet, models: tuple[Model, ...] = MODELS) -> None:
    """Fetch what is not on this machine. A folder named by REPORTGEN_MODELS is only read."""
    missing = [(model, name) for model in models for name in model.files if not model.has(name)]
    if not missing:
        return
    if carried := os.environ.get("REPORTGEN_MODELS"):
        raise ReportgenError(
            f"REPORTGEN_MODELS is {carried}, which lacks the models. {_CARRY_OVER}"
        )
    from filelock import FileLock

    total = sum(model.files[name].size for model, name in missing)
    task, done = f"Fetching the language models ({total / 1e6:.0f} MB, once)", 0
    progress(task, 0, total)
    with FileLock(user_cache() / "models" / "fetching.lock"):
        for model, name in missing:
            if not model.has(name):  # or else another build has just fetched it
                for size in _download(model, name):
                    progress(task, done + size, total)
            done += model.files[name].size


def export_models(folder: Path, progress: Progress = quiet) -> None:
    """Copy the models to `folder`, for a machine with no network."""
    fetch_missing(progress)
    for model in MODELS:
        (folder / model.name).mkdir(parents=True, exist_ok=True)
        if model.folder.resolve() != (folder / model.name).resolve():
            for name in model.files:
                shutil.copyfile(model.checked(name), folder / model.name / name)


def _download(model: Model, name: str) -> Iterator[int]:
    """Yields the bytes so far. It goes on from where an earlier attempt stopped."""
    import httpx2 as httpx

    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{model.repository}/resolve/{model.revision}/{name}"
    pinned, partial = model.files[name], model.folder / f"{name}.partial"
    partial.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(_TRIES):
        time.sleep(attempt * _PAUSE)
        try:
            with partial.open("ab") as file:
                if file.tell() < pinned.size:
                    yield from _append(url, file, pinned.size)
        except httpx.HTTPError as error:
            cause = str(error).partition("\n")[0] or type(error).__name__
            continue
        if _sha256(partial) == pinned.sha256:
            partial.replace(model.folder / name)
            return
        cause = "what arrived is not the pinned file"
        partial.unlink()
    raise ReportgenError(
        f"The model {model.repository} is not on this machine and could not be fetched "
        f"({cause}). {_CARRY_OVER}"
    )


def _append(url: str, file: BinaryIO, size: int) -> Iterator[int]:
    import httpx2 as httpx

    # No token is sent, whatever is stored on this machine. The system's certificates are used.
    with httpx.stream(
        "GET",
        url,
        headers={"Range": f"bytes={file.tell()}-"} if file.tell() else {},
        follow_redirects=True,
        timeout=_TIMEOUT,
    ) as response:
        if response.raise_for_status().status_code != httpx.codes.PARTIAL_CONTENT:
            file.seek(0)
            file.truncate()
        for block in response.iter_bytes():
            file.write(block)
            yield min(file.tell(), size)
            if file.tell() > size:
                return


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
