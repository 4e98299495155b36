"""How kernels are compiled, and their machine code kept between runs."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit
from numba.core.caching import FunctionCache, IndexDataCacheFile

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they can do without numba's reference counting.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# numba watches only the file that defines a kernel, not the files whose code it takes in.
_SOURCES = hashlib.sha256(
    b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
).digest()


class _CheckedFile(IndexDataCacheFile):
    """Damaged machine code would crash the process, so it is stored with a checksum."""

    def save(self, key: Any, data: Any) -> None:
        code = self._dump((key, data))
        super().save(key, (hashlib.sha256(_SOURCES + code).digest(), code))

    def load(self, key: Any) -> Any:
        checksum, code = super().load(key) or (None, b"")
        if checksum != hashlib.sha256(_SOURCES + code).digest():
            return None
        saved_key, data = pickle.loads(code)
        return data if saved_key == key else None

    def _load_index(self) -> Any:
        try:
            return super()._load_index()
        except Exception:  # unpickling a damaged file can raise anything
            return {}


class _KernelCache(FunctionCache):
    """A cache whose every failure costs a compilation and nothing more."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFile(self.cache_path, self._impl.filename_base, _SOURCES)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Unlike numba's own, this does not first import the compiler's whole library.
        with suppress(Exception):
            return self._load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    compiled: Any = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder is writable
        compiled._cache = _KernelCache(function)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Compile a function that only kernels call."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))
