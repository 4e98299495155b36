import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from reportgen.errors import ReportgenError
from reportgen.language.networks import downloads
from reportgen.language.networks.downloads import MINILM, Model, Pinned

DATA = bytes(range(256)) * 2000
MODEL = Model("maker/tiny", "a" * 40, 1, {"w": Pinned(len(DATA), hashlib.sha256(DATA).hexdigest())})


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub on this machine. Each request gets the next of `faults`, and then the file."""
    hub = SimpleNamespace(faults=[], requests=[], stop=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            hub.requests.append((self.path, dict(self.headers)))
            fault = hub.faults.pop(0) if hub.faults else ""
            start = 0 if fault == "no range" else int(self.headers.get("Range", "bytes=0-")[6:-1])
            body = (DATA[::-1] if fault == "wrong" else DATA)[start:]
            if fault == "silent":
                hub.stop.wait()
                return
            self.send_response(503 if fault == "busy" else 206 if start else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: 100_000 if fault == "cut" else None])

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.delenv("REPORTGEN_MODELS", raising=False)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_TOKEN", "secret")
    monkeypatch.setattr(downloads, "user_cache", lambda: tmp_path)
    monkeypatch.setattr(downloads, "_PAUSE", 0)
    monkeypatch.setattr(downloads, "_TIMEOUT", 1)
    yield hub
    hub.stop.set()
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "faults", [[], ["busy"], ["cut", "cut"], ["cut", "no range"], ["wrong"], ["silent"]]
)
def test_a_download_survives_faults_and_sends_no_token(hub, faults):
    hub.faults, shown = list(faults), []
    downloads.fetch_missing(lambda task, done, total: shown.append(done / total), (MODEL,))
    assert MODEL.checked("w").read_bytes() == DATA
    assert (shown[0], shown[-1]) == (0, 1)
    assert {path for path, _ in hub.requests} == {f"/maker/tiny/resolve/{'a' * 40}/w"}
    assert not hub.faults
    assert "secret" not in str(hub.requests)


def test_a_cut_download_goes_on_where_it_stopped(hub):
    hub.faults = ["cut"]
    downloads.fetch_missing(models=(MODEL,))
    assert hub.requests[1][1]["Range"] == "bytes=100000-"


@pytest.mark.parametrize(("fault", "cause"), [("wrong", "not the pinned file"), ("busy", "503")])
def test_a_failed_download_says_why_and_how_to_carry_the_models(hub, fault, cause):
    hub.faults = [fault] * 9
    with pytest.raises(ReportgenError, match=f"{cause}.*reportgen models --to"):
        downloads.fetch_missing(models=(MODEL,))
    assert not MODEL.has("w")


def test_carried_models_are_used_and_checked(tmp_path, monkeypatch):
    downloads.export_models(tmp_path)
    monkeypatch.setenv("REPORTGEN_MODELS", str(tmp_path))
    downloads.fetch_missing()
    path = MINILM.checked("tokenizer.json")
    assert path.is_relative_to(tmp_path)
    path.write_bytes(path.read_bytes()[::-1])
    with pytest.raises(ReportgenError, match="damaged"):
        MINILM.checked("tokenizer.json")


def test_an_empty_models_folder_says_how_to_fill_it(tmp_path, monkeypatch):
    monkeypatch.setenv("REPORTGEN_MODELS", str(tmp_path))
    with pytest.raises(ReportgenError, match="reportgen models --to"):
        downloads.fetch_missing()
