"""The cache of machine code, tried on a copy of the package in fresh processes."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import reportgen.sampling

SCRIPT = """
import json, sys
from reportgen.sampling import fit, lda
found = fit.fit(fit.Corpus.of([[0, 1, 2, 2], [], [1, 3, 0]] * 9, 4), 3, sweeps=50)
print(json.dumps({
    "result": found.words.tolist(),
    "compiled": bool(lda._sweep.compiled.stats.cache_misses),
    "modules": list(sys.modules),
    "nogil": lda._sweep.compiled.targetoptions["nogil"],
}))
"""


def run(folder, before="", **environment):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
    done = subprocess.run(
        [sys.executable, "-B", "-c", before + SCRIPT], cwd=folder, env=inherited | environment,
        capture_output=True, encoding="utf-8", check=True,
    )  # fmt: skip
    assert not done.stderr
    return json.loads(done.stdout)


@pytest.fixture
def package(tmp_path):
    target = tmp_path / "reportgen" / "sampling"
    source = Path(reportgen.sampling.__file__).parent
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(source.parent / "locations.py", target.parent)
    (target.parent / "__init__.py").touch()
    return target


def test_the_cache_is_used_survives_damage_and_notices_edits(package, tmp_path):
    cold = run(tmp_path)
    assert cold["compiled"]
    assert cold["nogil"]

    (code,) = package.rglob("lda._sweep*.nbc")
    damaged = bytearray(code.read_bytes())
    damaged[2000:3000] = bytes(1000)
    code.write_bytes(damaged)
    (index,) = package.rglob("lda._count*.nbi")
    index.write_bytes(index.read_bytes()[:40])
    mended, warm = run(tmp_path), run(tmp_path)
    assert (mended["compiled"], warm["compiled"]) == (True, False)
    assert cold["result"] == mended["result"] == warm["result"]
    assert "reportgen.sampling.hierarchy" not in warm["modules"]

    lanes = package / "lanes.py"
    source = lanes.read_text(encoding="utf-8")
    lanes.write_text(source.replace("6364136223846793005", "2862933555777941757"), encoding="utf-8")
    assert run(tmp_path)["result"] != cold["result"]


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache by XDG_CACHE_HOME")
def test_a_read_only_install_uses_the_users_cache_or_none(package, tmp_path):
    blocked = package / "__pycache__"
    blocked.touch()  # unlike permissions, this stops root too
    cached = run(tmp_path, XDG_CACHE_HOME=str(tmp_path / "user"))
    assert list((tmp_path / "user").rglob("*.nbc"))
    # Compiled for the plainest processor too, which must not change a single bit.
    uncached = run(tmp_path, XDG_CACHE_HOME=str(blocked), NUMBA_CPU_NAME="generic")
    assert uncached["result"] == cached["result"]


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_full_disk_costs_only_a_compilation(package, tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))"
    assert run(tmp_path, full)["result"] == run(tmp_path)["result"]


def test_measuring_topics_does_not_load_numba():
    script = "import sys; from reportgen.sampling import alignment, corpus, diagnostics;"
    subprocess.run([sys.executable, "-c", script + "sys.exit('numba' in sys.modules)"], check=True)
