import socket
import time

import pytest

from reportgen.errors import InputError, ReportgenError
from reportgen.llm import server as chat
from reportgen.llm.passages import tokens_in
from reportgen.llm.server import Address, ChatServer

KEY = "sk-a-key-made-for-this-test"
AT_ONCE = {"Retry-After-Ms": 1}


def code(town, server, *arguments):
    return town.code("--server", server.url, "--model", "m", *arguments)


def test_a_server_gives_what_tasks_do(town, model, server, monkeypatch):
    town.code_by_tasks(model)
    by_tasks, requests = town.topics.read_text().replace("Stand-in", "m"), model.requests[:]
    town.topics.unlink()
    model.requests.clear()
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "meant-for-another")
    headers = "api-key: meant-for-another\nauthorization: meant-for-another"
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", headers)
    monkeypatch.setenv("REPORTGEN_API_KEY", KEY)
    monkeypatch.setenv("HTTP_PROXY", server.url.removesuffix("/v1"))
    monkeypatch.setenv("NO_PROXY", "")

    said = code(town, server)
    assert "52 masked responses" in said
    assert (town.topics.read_text(), model.requests) == (by_tasks, requests)
    # A proxy is asked for a whole address.
    assert {path for path, _ in server.seen} == {"/v1/models", "/v1/chat/completions"}
    assert all(headers["Authorization"] == f"Bearer {KEY}" for _, headers in server.seen)
    assert not any("meant-for-another" in str(headers) for _, headers in server.seen)
    files = [path for path in town.folder.rglob("*") if path.is_file()]
    assert KEY not in said
    assert not any(KEY.encode() in path.read_bytes() for path in files)


def test_it_goes_on_from_the_last_reply_after_an_interruption(town, model, server, monkeypatch):
    send = ChatServer.send

    def interrupted(self, request):
        if len(model.requests) == 2:
            raise KeyboardInterrupt
        return send(self, request)

    with monkeypatch.context() as patch:
        patch.setattr(ChatServer, "send", interrupted)
        assert "Stopped" in code(town, server)
    assert not town.topics.exists()
    assert "Wrote" in code(town, server)
    assert len(model.requests) == len(set(model.requests)) == 4


def test_it_waits_as_long_as_a_busy_server_asks(server):
    times, busy = [], [(503, AT_ONCE, {}), (429, {"Retry-After": "0.3"}, {})]

    def intercept(_):
        times.append(time.monotonic())
        return busy.pop(0) if busy else server.completion("Hello")

    server.intercept = intercept
    with ChatServer(Address.parse(server.url), None, "m") as client:
        assert client.send("Hello?") == "Hello"
    assert times[2] - times[1] >= 0.3


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((500, AT_ONCE, {"error": {"message": f"Broken by {KEY}"}}), r"500: Broken by \[key\]"),
        ((401, {}, {"error": {"message": KEY[:12]}}), "refused the key"),
        ((404, {}, {"error": "no such model"}), "no such model. Check --server and --model"),
        ((307, {"Location": "/elsewhere"}, {}), "no redirect is followed"),
        ((200, {}, "<html>A login page</html>"), "did not answer as a chat server does"),
        ((200, {}, {"choices": []}), "did not answer as a chat server does"),
        ((200, {}, {"choices": [{"message": {"refusal": "No."}}]}), "refused a request: No"),
    ],
)
def test_a_failure_is_explained(server, monkeypatch, answer, message):
    monkeypatch.setenv("REPORTGEN_API_KEY", KEY)
    server.intercept = lambda _: answer
    client = ChatServer(Address.parse(server.url), None, "m")
    with client, pytest.raises(ReportgenError, match=message) as caught:
        client.send("Hello?")
    assert KEY[:12] not in str(caught.value)
    assert {path for path, _ in server.seen} == {"/v1/chat/completions"}


def test_a_silent_server_and_an_absent_one(server, monkeypatch):
    monkeypatch.setattr(chat, "_RETRIES", 0)
    server.intercept = lambda _: time.sleep(0.5)
    client = ChatServer(Address.parse(server.url), None, "m", timeout=0.1)
    with client, pytest.raises(ReportgenError, match=r"no reply in 0\.1 seconds"):
        client.send("Hello?")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        client = ChatServer(Address.parse(f"http://127.0.0.1:{deaf.getsockname()[1]}"), None, "m")
        with client, pytest.raises(ReportgenError, match="cannot be reached"):
            client.send("Hello?")


def test_a_slip_is_put_to_the_model_once(town, model, server):
    slips = [server.completion('{"request": "', "length")]
    server.intercept = lambda _: slips.pop() if slips else None
    assert "Wrote" in code(town, server)
    assert "It is cut off" in model.requests[0]

    before = town.topics.read_bytes()
    server.intercept = lambda _: server.completion("Colourless green ideas")
    with pytest.raises(ReportgenError, match=r"asked twice.*Colourless"):
        code(town, server, "--again")
    assert town.topics.read_bytes() == before


@pytest.mark.parametrize("about", [{"max_model_len": 4096}, {"meta": {"n_ctx": 4096}}, {}])
def test_it_keeps_within_the_context(town, model, server, truth, about):
    def refuse_long(request):
        if tokens_in(request) > 4096:
            assert not about
            return 400, {}, {"error": {"code": "context_length_exceeded", "message": "Too long"}}

    filler = "The committee should reflect on this at length before it decides anything"
    town.add("long.csv", [". ".join(f"{filler} about item {n}" for n in range(150))])
    server.about, server.intercept = about, refuse_long
    code(town, server)
    assert town.members() == truth
    labelled = "".join(request for request in model.requests if "TASK: label" in request)
    assert all(f"about item {n}" in labelled for n in range(150))


def test_an_edit_made_meanwhile_is_not_overwritten(town, server):
    server.intercept = lambda _: town.topics.write_text("summary: Mine\n") and None
    with pytest.raises(InputError, match="edited while the model was working"):
        code(town, server)
    assert town.topics.read_text() == "summary: Mine\n"


@pytest.mark.parametrize("consent", [[], ["--send-to", "other.invalid"]])
def test_another_machine_needs_its_name(town, capsys, monkeypatch, consent):
    monkeypatch.setattr(chat.openai, "OpenAI", lambda **_: pytest.fail("A client was made."))
    with pytest.raises(InputError, match=r"Nothing was sent.*--send-to models\.invalid"):
        town.code("--server", "http://models.invalid/v1", "--model", "m", *consent)
    assert "not this machine, unencrypted: 52 masked responses" in capsys.readouterr().out


def test_a_proxy_that_cannot_be_used_is_explained(monkeypatch):
    monkeypatch.setattr(chat.openai, "OpenAI", lambda **_: pytest.fail("A client was made."))
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("https_proxy", "ftp://me:secret@proxy.invalid")
    with pytest.raises(InputError, match="proxy") as caught:
        ChatServer(Address.parse("https://models.invalid"), "models.invalid", "m")
    assert "secret" not in str(caught.value)


def test_which_addresses_are_this_machines():
    for host in ("localhost:8080", "LOCALHOST", "127.0.0.1", "[::1]:1"):
        assert Address.parse(f"http://{host}").is_local
    for host in ("localhost.models.invalid", "127.0.0.1.invalid", "192.0.2.1"):
        assert not Address.parse(f"http://{host}").is_local
    Address.parse("https://Models.invalid:8443/v1").require_consent("models.INVALID")
    for text in ("localhost:8080", "ftp://localhost", "http://localhost@models.invalid", "http://"):
        with pytest.raises(InputError):
            Address.parse(text)
