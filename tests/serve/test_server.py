import http.client
import json

import pytest

from reportgen.errors import InputError
from reportgen.serve.server import LiveServer

PAGE = b"<html><head></head><body>Hello</body></html>"


@pytest.fixture
def server():
    with LiveServer("127.0.0.1", 0) as server:
        server.publish({"index.html": PAGE, "data/a.js": b"1"}, [])
        yield server


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_pages_get_the_reload_script_and_other_files_do_not(server):
    status, page = get(server, "/")
    version = json.loads(get(server, "/_live/state.json")[1])["version"]
    assert status == 200
    assert f'reload.js" data-version="{version}"'.encode() in page
    assert get(server, "/data/a.js?edition=2") == (200, b"1")


@pytest.mark.parametrize("path", ["/../tables/results.json", "/%2e%2e/project.yaml", "/data/"])
def test_only_the_site_is_served(server, path):
    assert get(server, path)[0] == 404


def test_the_host_header_is_checked(server):
    assert get(server, "/", Host=f"localhost:{server.server_port}")[0] == 200
    assert get(server, "/", Host=f"other.example:{server.server_port}")[0] == 403


def test_a_page_that_is_gone_leads_to_the_overview(server):
    assert get(server, "/topics/gone.html")[0] == 302


def test_a_warning_keeps_the_pages(server):
    before = get(server, "/")
    server.warn(["Broken"])
    assert get(server, "/") == before
    assert json.loads(get(server, "/_live/state.json")[1])["problems"] == ["Broken"]


def test_a_taken_port_says_what_to_do(server):
    with pytest.raises(InputError, match=f"{server.server_port} is in use.*--port"):
        LiveServer("127.0.0.1", server.server_port)
