"""The command, and whom its server answers."""

import json
import os
import signal
import socket
import sys
from importlib.resources import files

import pytest
from helpers import python
from positions import tangle
from web_visitor import Server

from sweepcore import Position

pytest.importorskip("starlette")
pytest.importorskip("uvicorn")

from sweepcore.web import Site
from sweepcore.web._uploads import MAX_BYTES
from sweepcore.web._wire import fields_of

NEW = json.dumps({"size": "beginner", "start": "safe"})


def test_it_listens_on_loopback_alone():
    site = Site(0, 0, None)
    with site._socket as listener:
        assert listener.getsockname() == ("127.0.0.1", site.port)


@pytest.mark.parametrize("host", ["a.example:{}", "127.0.0.1.a.example:{}", "127.0.0.1", ""])
def test_a_request_for_another_host_is_refused(server, host):
    host = host.format(server.port)
    assert server.request("GET", "/", Host=host).status == 403
    assert server.request("POST", "/api/new", NEW, Host=host, Origin=f"http://{host}").status == 403


@pytest.mark.parametrize("origin", [None, "null", "http://a.example", "http://127.0.0.1:1"])
def test_a_question_from_another_page_is_refused(server, origin):
    headers = {"Origin": origin} if origin else {}
    for method in "POST", "OPTIONS":
        response = server.request(method, "/api/new", NEW, **headers)
        assert response.status == 403 and "Access-Control-Allow-Origin" not in response.headers
    assert server.request("GET", "/api/new").status == 405


def test_localhost_is_its_own_name_too(server):
    host = f"localhost:{server.port}"
    assert server.request("POST", "/api/new", NEW, Host=host, Origin=f"http://{host}").status == 200


@pytest.mark.parametrize("path", ["/../_server.py", "/%2e%2e/_server.py", "/shared/write.py"])
def test_no_path_leads_to_the_disk(server, path):
    assert server.request("GET", path).status == 404


def test_text_that_names_a_file_is_only_text(server, tmp_path):
    (path := tmp_path / "board.txt").write_text("1M\n11\n")
    assert list(server.ask("open", str(path).encode())) == ["error"]


def test_every_file_of_the_page_is_served_with_its_type_and_the_policy(server):
    types = {
        "js": "text/javascript",
        "css": "text/css",
        "html": "text/html",
        "svg": "image/svg+xml",
    }
    for name in [file.name for file in (files("sweepcore.web") / "page").iterdir()]:
        response = server.request("GET", "/" + name.replace("index.html", ""))
        assert response.headers.get_content_type() == types[name.partition(".")[2]]
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(server):
    size = str(MAX_BYTES + 1)
    assert (
        server.request("POST", "/api/open", Origin=server.origin, Content_Length=size).status == 413
    )


def test_the_file_goes_only_to_whoever_has_the_printed_address(tmp_path):
    (path := tmp_path / "position.txt").write_bytes(b"1 ? ?\n")
    with Server(str(path)) as server:
        key = server.address.partition("key=")[2]
        assert [server.ask("file", key=key) for _ in range(2)] == [b"1 ? ?\n"] * 2
        assert "used up" in server.ask("file", key=key[:-1])["error"]


def test_the_browser_is_sent_to_an_address_that_works_once(tmp_path):
    (path := tmp_path / "position.txt").write_bytes(b"1 ? ?\n")
    done = python(f"""
        import http.client, json, os, sys, urllib.parse, webbrowser
        from sweepcore.cli import main

        def browser(address):
            parts = urllib.parse.urlsplit(address)
            for _ in range(2):
                link = http.client.HTTPConnection(parts.netloc)
                key = json.dumps({{"key": address.partition("key=")[2]}})
                link.request("POST", "/api/file", key, {{"Origin": "http://" + parts.netloc}})
                print(link.getresponse().status, flush=True)
            os._exit(0)

        webbrowser.open = browser
        main(["web", {str(path)!r}, "--port", "0"])
    """)
    assert done.stdout.splitlines()[2:] == ["200", "422"], done.stderr


def test_a_port_that_is_taken_is_an_error_only_if_it_was_asked_for(command):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        status, _, error = command("web", "--no-browser", "--port", port)
        assert status == 2 and f"cannot listen on port {port}: " in error
        site = Site(None, port, None)
        with site._socket:
            assert site.port != port


def test_bad_arguments_are_refused_before_it_listens(command, tmp_path, monkeypatch):
    assert "--port" in command("web", "--port", 65536)[2]
    assert "missing.png" in command("web", tmp_path / "missing.png")[2]
    (tmp_path / "large").write_bytes(bytes(MAX_BYTES + 1))
    assert "limit of 32 MiB" in command("web", tmp_path / "large")[2]
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "needs the web extra" in command("web")[2]


@pytest.mark.solver
@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C would go to the whole console")
def test_a_game_goes_on_beside_a_hard_position_and_ctrl_c_ends_both(hears_ctrl_c):
    hard = json.dumps(fields_of(Position(tangle(99)[0])))
    with Server() as server:
        waiting = [server.send("POST", "/api/odds", hard, Origin=server.origin) for _ in range(2)]
        assert server.ask("new", size="beginner", start="safe")["moves"] == 0
        server.process.send_signal(signal.SIGINT)
        assert [link.getresponse().status for link in waiting] == [503, 503]
        assert server.process.communicate()[1] == "" and server.process.returncode == 130
