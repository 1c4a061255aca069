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
from tools import crash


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
        opened = next(line for line in process.stdout if line.startswith("opened"))
        assert opened == f"opened {server.url}#owner/{server.owner}\n"
        with seated(server, server.open_table()) as seat:
            seat.scene()
            process.send_signal(signal.SIGINT)
            assert (process.wait(), process.stdout.read()) == (0, "")
    assert list(tmp_path.rglob("rummoli/tables.sqlite3"))


def test_a_second_rummoli_opens_the_first(tmp_path, browser):
    with started("serve", "--port", 0, "--data", tmp_path, "--no-browser") as (_, server):
        command = [*RUMMOLI, "--port", "0", "--data", tmp_path]
        said = subprocess.check_output(command, text=True, env=os.environ | {"BROWSER": browser})
        assert said.startswith(f"Rummoli is already running at {server.url}\n")
        _, key = said.strip().split(f"opened {server.url}#owner/")
        for owner in (key, server.owner):
            assert server.request("GET", "api/owner", headers={"rummoli-owner": owner}).is_success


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


@pytest.mark.parametrize(
    "url", ["example.org", "ftp://x", "https://x/#a", "https://me@x", "http://x:y"]
)
def test_a_public_url_that_is_no_address_is_explained(tmp_path, url):
    result = run("serve", "--port", 0, "--data", tmp_path, "--public-url", url)
    assert (result.exit_code, "should be a web address" in result.stderr) == (1, True)


def test_options_that_a_running_rummoli_cannot_take_are_not_dropped_in_silence(tmp_path):
    options = ("serve", "--port", 0, "--data", tmp_path, "--no-browser")
    with started(*options):
        result = run(*options, "--lan")
    assert (result.exit_code, "were not applied" in result.stderr) == (1, True)


def test_every_acknowledged_move_outlives_being_killed_under_load(tmp_path):
    tally = crash.run(tmp_path, kills=3, tables=12, seed=1)
    assert (tally.lost, tally.not_resumed, tally.kills) == (0, 0, 3)
    assert min(tally.acknowledged, tally.cards_shown) > 12


def test_version():
    assert run("--version").stdout == f"rummoli {rummoli.__version__}\n"


def test_help_has_a_short_name():
    for command in ([], ["backup"]):
        short = run(*command, "-h")
        assert (short.exit_code, short.stdout) == (0, run(*command, "--help").stdout)
