import http.client
import json

import pytest
from starlette.responses import Response
from starlette.routing import Route

from reportgen.errors import InputError
from reportgen.serve.server import Private, Server
from reportgen.serve.watch.live_site import LiveSite

PAGE = b"<html><head></head><body>Hello</body></html>"


@pytest.fixture
def server():
    site, private = LiveSite(), Private("own", [Route("/secret", lambda _: Response("yes"))])
    site.publish({"index.html": PAGE, "data/a.js": b"1"})
    with Server("127.0.0.1", 0, [private.route, *site.routes]) as server:
        server.site, server.private = site, private
        yield server


def get(server, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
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
    assert get(server, "/", Host=f"localhost:{server.port}")[0] == 200
    assert get(server, "/", Host=f"other.example:{server.port}")[0] == 403


def test_private_routes_need_the_token_and_our_own_origin(server):
    path = f"/{server.private.path}secret"
    assert get(server, path) == (200, b"yes")
    assert get(server, path, Origin=server.url.rstrip("/")) == (200, b"yes")
    for origin in "http://other.example", "null", f"http://127.0.0.1:{server.port + 1}":
        assert get(server, path, Origin=origin)[0] == 403
    assert get(server, path, Host=f"other.example:{server.port}")[0] == 403
    assert get(server, f"/{Private('own', []).path}secret")[0] == 403
    assert get(server, "/own/%C3%A9/secret")[0] == 403


def test_a_page_that_is_gone_leads_to_the_overview(server):
    assert get(server, "/topics/gone.html")[0] == 302


def test_a_withdrawn_edition_leaves_nothing_behind(server):
    server.site.publish({"index.html": PAGE})
    server.site.withdraw()
    assert get(server, "/data/a.js")[0] == 404
    status, page = get(server, "/topics/buses.html")
    assert (status, b"Hello" in page) == (200, False)


def test_a_taken_port_says_what_to_do(server):
    with pytest.raises(InputError, match=f"{server.port} is in use.*--port"):
        Server("127.0.0.1", server.port, [])
