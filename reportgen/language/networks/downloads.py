"""The pretrained models, fetched the first time that they are needed."""

import hashlib
import os
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from reportgen.errors import ReportgenError
from reportgen.progress import Progress, quiet

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"


class Pinned(NamedTuple):
    size: int
    sha256: str


@dataclass(frozen=True, eq=False)
class Model:
    repository: str
    revision: str
    heads: int  # of attention
    files: Mapping[str, Pinned]
    marks: tuple[int, int, int]  # the ids of the opening, closing and unknown word pieces
    layers: int = 12
    is_unigram: bool = True  # its word pieces are SentencePiece's, and not BERT's

    @property
    def name(self) -> str:
        return f"{self.repository.partition('/')[2]}-{self.revision[:8]}"

    def path(self, name: str) -> Path:
        """Where one of its files belongs: in REPORTGEN_MODELS, or else in Hugging Face's cache."""
        if carried := os.environ.get("REPORTGEN_MODELS"):
            return Path(carried, self.name, name)
        from huggingface_hub import constants

        folder = f"models--{self.repository.replace('/', '--')}"
        return Path(constants.HF_HUB_CACHE, folder, "snapshots", self.revision, name)

    def has(self, name: str) -> bool:
        path = self.path(name)
        return path.is_file() and path.stat().st_size == self.files[name].size

    def checked(self, name: str) -> Path:
        """The path of one of its files, once that is known to be the one that was pinned."""
        path = self.path(name)
        if not self.has(name) or _sha256(path) != self.files[name].sha256:
            raise ReportgenError(
                f"The model file {path.resolve()} is damaged, perhaps by an unfinished copy. "
                "Delete it, then build again to fetch it, or carry it over again with "
                "`reportgen models --to`."
            )
        return path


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
    marks=(101, 102, 100),
    layers=6,
    is_unigram=False,
)
MULTILINGUAL = Model(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    12,
    {
        TOKENIZER: Pinned(
            9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"
        ),
        WEIGHTS: Pinned(
            470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
        ),
    },
    marks=(0, 2, 3),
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
    marks=(1, 2, 3),
)
MODELS = (MINILM, DEBERTA)  # all that an English workshop needs


def fetch_missing(progress: Progress = quiet, models: Sequence[Model] = MODELS) -> None:
    """Fetch what is not on this machine. A folder named by REPORTGEN_MODELS is only read."""
    for model in models:
        for name in model.files:
            if not model.has(name):
                _download(model, name, progress)


def export_models(
    folder: Path, progress: Progress = quiet, models: Sequence[Model] = MODELS
) -> None:
    """Copy the models to `folder`, for a machine with no network."""
    fetch_missing(progress, models)
    for model in models:
        (folder / model.name).mkdir(parents=True, exist_ok=True)
        for name in model.files:
            source, copy = model.checked(name), folder / model.name / name
            if source.resolve() != copy.resolve():
                shutil.copyfile(source, copy)


def _download(model: Model, name: str, progress: Progress) -> None:
    option = " --multilingual" if model is MULTILINGUAL else ""
    remedy = (
        f"On a machine with a network, run `reportgen models --to FOLDER{option}`. Copy that "
        "folder to this machine and set the environment variable REPORTGEN_MODELS to its path."
    )
    if carried := os.environ.get("REPORTGEN_MODELS"):
        raise ReportgenError(f"REPORTGEN_MODELS is {carried}, which lacks {model.name}. {remedy}")
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    size = model.files[name].size
    task = f"Fetching {model.name} ({size / 1e6:.0f} MB, once)"

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(total=size, initial=options.get("initial", 0), disable=True)

        def update(self, n: int = 1) -> None:
            self.n += n
            progress(task, self.n, size)

    progress(task, 0, size)
    try:
        # The models are public, so no token is sent, whatever is stored on this machine.
        hf_hub_download(
            model.repository, name, revision=model.revision, token=False, tqdm_class=Bar
        )
    except Exception as error:  # the hub's, the HTTP client's and the disk's share no base class
        cause = str(error.__cause__ or error).partition("\n")[0] or type(error).__name__
        raise ReportgenError(
            f"The model {model.repository} is not on this machine and could not be fetched "
            f"({cause}). {remedy}"
        ) from error
    model.checked(name)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
