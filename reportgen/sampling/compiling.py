"""How kernels are compiled, and their machine code kept between runs.

numba's own cache does the keeping, but it has two gaps. It watches only the file that defines a
kernel, not the files whose code that takes in; and it would run damaged machine code. So each
kernel has a folder to itself, sealed with a checksum of its contents and of all the sources here.
A folder whose seal is broken is emptied. Any failure of the cache costs only a compilation.
"""

import hashlib
import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from reportgen.locations import user_cache

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, and counting references makes the table-indicator sweep 13 times slower.
# Despite its name, `_nrt` is the option that `numba.extending.register_jitable` documents for this.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_HERE = Path(__file__).parent
_SOURCES = hashlib.sha256(b"".join(p.read_bytes() for p in sorted(_HERE.glob("*.py")))).digest()
_CONFIG: Any = numba.config
_OPENING = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    return cast(Function, update_wrapper(_Kernel(function), function))


def inlined(function: Function) -> Function:
    """Compile a function into each kernel that calls it."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def called(function: Function) -> Function:
    """Compile a function that kernels call, and that is too long to copy into each."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


class _Kernel:
    """A function that is compiled, or loaded from its sealed folder, when it is first called."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._folder: Path | None = None
        self.compiled: Any = None  # numba's dispatcher, once the first call has made it

    def __call__(self, *arguments: Any) -> Any:
        with _OPENING:
            if self.compiled is None:
                self._open()
        known = len(self.compiled.signatures)
        try:
            result = self.compiled(*arguments)
        except OSError:  # from the cache, as on a full disk, and before anything has run
            self.compiled = numba.njit(nogil=True, **_OPTIONS)(self._function)
            return self.compiled(*arguments)
        if self._folder and len(self.compiled.signatures) > known:
            with suppress(OSError):
                if not _is_sealed(self._folder):
                    (self._folder / "seal").write_bytes(_checksum(self._folder))
        return result

    def _open(self) -> None:
        if root := _cache_root():
            module = self._function.__module__.rpartition(".")[2]
            self._folder = root / f"{module}.{self._function.__name__}"
            if not _is_sealed(self._folder):
                shutil.rmtree(self._folder, ignore_errors=True)
        # numba reads this setting when a function is decorated, and has no argument for it.
        usual, _CONFIG.CACHE_DIR = _CONFIG.CACHE_DIR, str(self._folder)
        try:
            self.compiled = numba.njit(nogil=True, cache=bool(root), **_OPTIONS)(self._function)
        finally:
            _CONFIG.CACHE_DIR = usual


@cache
def _cache_root() -> Path | None:
    """The first that is writable of `NUMBA_CACHE_DIR`, the package and the user's cache."""
    chosen = [Path(_CONFIG.CACHE_DIR)] if _CONFIG.CACHE_DIR else []
    install = hashlib.sha256(bytes(_HERE)).hexdigest()[:8]  # two may share the outer folders
    for place in *chosen, _HERE / "__pycache__", user_cache():
        with suppress(OSError):
            (root := place / f"kernels-{install}").mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root).close()
            return root
    return None


def _is_sealed(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / "seal").read_bytes() == _checksum(folder)
    return False


def _checksum(folder: Path) -> bytes:
    files = (path for path in sorted(folder.rglob("*.*")) if path.is_file())
    return hashlib.sha256(_SOURCES + b"".join(path.read_bytes() for path in files)).digest()
