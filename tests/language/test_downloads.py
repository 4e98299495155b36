import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from reportgen.errors import ReportgenError
from reportgen.language.networks import downloads
from reportgen.language.networks.downloads import MULTILINGUAL, Model, Pinned

DATA = bytes(range(256)) * 2000
SHA256 = hashlib.sha256(DATA).hexdigest()
MODEL = Model("maker/tiny", "a" * 40, 1, {"w": Pinned(len(DATA), SHA256)}, (1, 2, 3))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub on this machine, and an empty cache."""
    hub = SimpleNamespace(status=200, body=DATA, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            hub.requests.append((self.path, dict(self.headers)))
            self.send_response(hub.status)
            self.send_header("Content-Length", str(len(DATA)))
            self.send_header("X-Repo-Commit", MODEL.revision)
            self.send_header("ETag", SHA256)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(hub.body)

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.delenv("REPORTGEN_MODELS", raising=False)
    monkeypatch.setenv("HF_TOKEN", "secret")
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    yield hub
    server.shutdown()
    server.server_close()


def test_the_pinned_revision_is_fetched_once_with_no_token(hub):
    shown = []
    downloads.fetch_missing(lambda task, done, total: shown.append(done / total), [MODEL])
    assert MODEL.checked("w").read_bytes() == DATA
    assert (shown[0], shown[-1]) == (0, 1)
    assert f"/maker/tiny/resolve/{'a' * 40}/w" in dict(hub.requests)
    assert "secret" not in str(hub.requests)
    hub.requests.clear()
    downloads.fetch_missing(models=[MODEL])
    assert not hub.requests


def test_a_file_that_is_not_the_pinned_one_is_refused(hub):
    hub.body = DATA[::-1]
    with pytest.raises(ReportgenError, match="damaged"):
        downloads.fetch_missing(models=[MODEL])


def test_a_failed_download_says_why_and_how_to_carry_the_models(hub):
    hub.status = 403
    with pytest.raises(ReportgenError, match=r"403.*reportgen models --to"):
        downloads.fetch_missing(models=[MODEL])


def test_offline_mode_makes_no_connection(hub, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(ReportgenError, match="reportgen models --to"):
        downloads.fetch_missing(models=[MODEL])
    assert not hub.requests


def test_carried_models_are_used_and_checked(hub, tmp_path, monkeypatch):
    downloads.export_models(tmp_path / "carried", models=[MODEL])
    monkeypatch.setenv("REPORTGEN_MODELS", str(tmp_path / "carried"))
    downloads.fetch_missing(models=[MODEL])
    path = MODEL.checked("w")
    assert path.is_relative_to(tmp_path / "carried")
    path.write_bytes(DATA[::-1])
    with pytest.raises(ReportgenError, match="damaged"):
        MODEL.checked("w")


def test_a_models_folder_that_lacks_one_says_how_to_fill_it(tmp_path, monkeypatch):
    monkeypatch.setenv("REPORTGEN_MODELS", str(tmp_path))
    with pytest.raises(ReportgenError, match="reportgen models --to FOLDER --multilingual"):
        downloads.fetch_missing(models=[MULTILINGUAL])
