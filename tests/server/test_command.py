"""Starting and stopping, as a person at a terminal would."""

import os
import signal
import socket
import subprocess

import pytest

import rummoli
from tests.support.games import run
from tests.support.process import RUMMOLI, started
from tests.support.seat import at_rest, seated


@pytest.fixture
def browser(tmp_path):
    """A browser that prints the address it is given."""
    script = tmp_path / "browser"
    script.write_text('#!/bin/sh\necho "opened $1"\n')
    script.chmod(0o755)
    return str(script)


def test_rummoli_serves_opens_the_browser_and_stops_quietly(tmp_path, browser):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": ""}
    with started("--port", 0, BROWSER=browser, **home) as (process, server):
        assert server.request("GET", "healthz").status_code == 200
        assert f"opened {server.url}\n" in iter(process.stdout.readline, "")
        with seated(server, server.open_table()) as seat:
            seat.scene()
            process.send_signal(signal.SIGINT)
            assert (process.wait(), process.stdout.read()) == (0, "")
    assert list(tmp_path.rglob("rummoli/tables.sqlite3"))


def test_a_second_rummoli_opens_the_first(tmp_path, browser):
    with started("serve", "--port", 0, "--data", tmp_path, "--no-browser") as (_, server):
        command = [*RUMMOLI, "--port", "0", "--data", tmp_path]
        said = subprocess.check_output(command, text=True, env=os.environ | {"BROWSER": browser})
    assert said == f"Rummoli is already running at {server.url}\nopened {server.url}\n"


def test_a_killed_server_comes_back_at_the_same_card(tmp_path):
    options = ("serve", "--data", tmp_path, "--no-browser", "--port")
    with started(*options, 0) as (process, server):
        ticket = server.open_table(pace="fastest")
        with seated(server, ticket) as seat:
            before = seat.play_until(lambda scene: scene["phase"] == "The play" or scene["summary"])
            process.kill()
    with started(*options, server.port) as (_, server), seated(server, ticket) as seat:
        assert at_rest(seat.scene()) == at_rest(before)


def test_a_port_that_is_taken_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", "--port", port, "--data", tmp_path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Port {port} is taken by another program.")


def test_a_folder_that_cannot_be_used_is_explained(tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", "--port", 0, "--data", tmp_path / "file")
    assert (result.exit_code, "cannot be kept in" in result.stderr) == (1, True)


def test_version():
    assert run("--version").stdout == f"rummoli {rummoli.__version__}\n"
