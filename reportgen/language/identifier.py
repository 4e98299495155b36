"""py3langid's model, mapped from the user's cache: to unpack it takes a third of a second."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import py3langid
from numpy.typing import NDArray
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from reportgen.language.prepared import code_version, prepared
from reportgen.records.entries import Vectors

# Hardly anyone answers a survey in these, and they draw short texts away from their relatives.
_UNLIKELY = ("an", "eo", "fo", "fy", "la", "lb", "nn", "oc", "sa", "vo", "wa")


class Identifier(LanguageIdentifier):  # type: ignore[misc]
    """Naive Bayes over the runs of bytes that a finite automaton finds."""

    def __init__(self) -> None:
        path = prepared(
            f"languages-{py3langid.__version__}-{code_version(Path(__file__))}", _unpacked
        )
        weights, priors, codes, moves, features, rows = _mapped_arrays(path)
        super().__init__(
            weights,
            priors,
            codes.tolist(),
            moves.data,
            features.data,
            norm_probs=True,
            tk_row=rows.data,
        )

    def chances(self, text: str) -> Vectors:
        """That it is in each of `nb_classes`."""
        return np.asarray(self._decide(text), np.float32)


def _unpacked() -> bytes:
    model = LanguageIdentifier.from_model_file(MODEL_FILE)
    model.set_languages([code for code in model.labels if len(code) == 2 and code not in _UNLIKELY])
    arrays = (
        model.nb_ptc,
        model.nb_pc,
        model.nb_classes,
        model.tk_nextmove,
        model.tk_output,
        model.tk_row,
    )
    file = io.BytesIO()
    for array in arrays:
        np.save(file, np.ascontiguousarray(array))
        file.write(bytes(-file.tell() % np.lib.format.ARRAY_ALIGN))
    return file.getvalue()


def _mapped_arrays(path: Path) -> list[NDArray[Any]]:
    arrays, whole = [], np.asarray(np.memmap(path, mode="r"))
    with path.open("rb") as file:
        while file.tell() < len(whole):
            np.lib.format.read_magic(file)
            shape, _, kind = np.lib.format.read_array_header_1_0(file)
            arrays.append(np.ndarray(shape, kind, whole, file.tell()))
            file.seek(
                arrays[-1].nbytes + -arrays[-1].nbytes % np.lib.format.ARRAY_ALIGN, io.SEEK_CUR
            )
    return arrays
