"""Finding the two models, and fetching them the first time. The only network use there is."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata, util
from pathlib import Path

from reportgen.errors import ReportgenError
from reportgen.locations import user_cache

EMBEDDER = "Xenova/all-MiniLM-L6-v2"
EMBEDDER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
EMBEDDER_FILES = {
    "onnx/model_quantized.onnx": "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    "tokenizer.json": "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
}
TAGGER = "en_core_web_sm"
TAGGER_VERSION = "3.8.0"
TAGGER_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"

_EMBEDDER_FOLDER = f"all-MiniLM-L6-v2-{EMBEDDER_REVISION[:8]}"
_TAGGER_FOLDER = f"{TAGGER}-{TAGGER_VERSION}"
_CARRY_OVER = (
    "On a machine with a network, run `reportgen models --to FOLDER`. Copy that folder to this "
    "machine and set the environment variable REPORTGEN_MODELS to its path."
)

Progress = Callable[[str, int, int], None]  # what is being done, steps done, steps in all


def quiet(task: str, done: int, total: int) -> None:
    """The Progress that shows nothing."""


@dataclass(frozen=True, slots=True)
class Models:
    tagger: Path
    embedder: Path


def find_models(progress: Progress = quiet) -> Models:
    """The models, fetched if they are missing. A folder named by REPORTGEN_MODELS is only read."""
    carried = os.environ.get("REPORTGEN_MODELS")
    folder = Path(carried) if carried else user_cache() / "models"
    models = Models(_installed_tagger() or folder / _TAGGER_FOLDER, folder / _EMBEDDER_FOLDER)
    if not carried:
        _fetch_missing(models, progress)
    elif not (models.tagger.is_dir() and models.embedder.is_dir()):
        raise ReportgenError(f"REPORTGEN_MODELS is {folder}, which lacks the models. {_CARRY_OVER}")
    return models


def export_models(folder: Path, progress: Progress = quiet) -> None:
    """Copy both models to `folder`, for a machine with no network."""
    models = find_models(progress)
    for source, name in (models.tagger, _TAGGER_FOLDER), (models.embedder, _EMBEDDER_FOLDER):
        if source.resolve() != (folder / name).resolve():
            shutil.copytree(source, folder / name, dirs_exist_ok=True)


def damaged(folder: Path) -> ReportgenError:
    """The error for a model that is there but does not load."""
    return ReportgenError(
        f"The model in {folder} is damaged, perhaps by an unfinished copy. Delete that folder, "
        "then build again to fetch it, or carry it over again with `reportgen models --to`."
    )


def read_embedder_file(folder: Path, name: str) -> bytes:
    """A file of the embedding model, checked against its pinned hash."""
    path = folder / name
    data = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(data).hexdigest() != EMBEDDER_FILES[name]:
        raise damaged(folder)
    return data


def _installed_tagger() -> Path | None:
    spec = util.find_spec(TAGGER)
    if spec and spec.origin and metadata.version(TAGGER) == TAGGER_VERSION:
        return Path(spec.origin).parent / _TAGGER_FOLDER
    return None


def _fetch_missing(models: Models, progress: Progress) -> None:
    wanted = {models.tagger: _download_tagger, models.embedder: _download_embedder}
    missing = [folder for folder in wanted if not folder.is_dir()]
    for done, folder in enumerate(missing):
        progress("Fetching the language models (36 MB, once)", done, len(missing))
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            try:
                # Renamed into place whole, so a folder that exists is a finished download.
                wanted[folder](Path(scratch)).rename(folder)
            except Exception as error:  # the two clients share no error type
                if not folder.is_dir():  # or else another build has just fetched it
                    cause = str(error).partition("\n")[0]
                    raise ReportgenError(
                        f"The model {folder.name} is not on this machine and could not be "
                        f"fetched ({cause}). {_CARRY_OVER}"
                    ) from error
        progress("Fetching the language models (36 MB, once)", done + 1, len(missing))


def _download_tagger(scratch: Path) -> Path:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def download() -> None:
        pinned = bytes.fromhex(TAGGER_SHA256)
        [records] = await Gateway(cache_dir=scratch / "index").query(
            ["conda-forge"], ["noarch"], [f"spacy-model-{TAGGER}"], recursive=False
        )
        [record] = [record for record in records if record.sha256 == pinned]
        await download_and_extract(Client(), record.url, scratch / "package", pinned)

    with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs an event loop
        thread.submit(asyncio.run, download()).result()
    return scratch / "package" / "site-packages" / TAGGER / _TAGGER_FOLDER


def _download_embedder(scratch: Path) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    from huggingface_hub import hf_hub_download

    folder = scratch / "model"
    for name in EMBEDDER_FILES:
        hf_hub_download(EMBEDDER, name, revision=EMBEDDER_REVISION, local_dir=folder)
        read_embedder_file(folder, name)
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    return folder
