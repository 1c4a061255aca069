"""Who may reach the server, and what they may ask for."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rummoli.server.launch import DATABASE
from tests.support.seat import open_socket, seated


@pytest.mark.parametrize(
    ("wish", "reason"),
    [
        ({"preset": "michigen"}, 'Did you mean "michigan"'),
        ({"preset": "michigan", "players": 2}, "min_players is 3"),
        ({"players": 99}, "max_players is 8"),
        ({"level": "perfect"}, "not a level"),
        ({"house": {"starting_chips": 5}}, "start out broke"),
        ({"pace": "warp"}, "pace"),
        ({"preset": "x" * 9000}, "larger than the limit"),
        ([], "makes no sense"),
    ],
)
def test_a_table_that_cannot_be_opened_gets_a_reason(server, wish, reason):
    response = server.request("POST", "api/tables", json=wish)
    assert response.is_client_error
    assert reason in response.json()["reason"]


def test_a_seat_takes_its_own_secret(server):
    ours, theirs = server.open_table(), server.open_table()
    for ticket in (
        ours | {"secret": theirs["secret"]},
        ours | {"table": "nowhere"},
        ours | {"secret": 1},
    ):
        with seated(server, ticket) as seat:
            assert seat.until(lambda notice: True)["type"] == "turned-away"
            with pytest.raises(ConnectionClosed):
                seat.scene()


def test_secrets_are_stored_hashed(server, tmp_path):
    ticket = server.open_table()
    on_disk = b"".join(file.read_bytes() for file in tmp_path.glob(f"{DATABASE}*"))
    assert ticket["table"].encode() in on_disk
    assert ticket["secret"].encode() not in on_disk


@pytest.mark.parametrize(
    "headers", [{"host": "elsewhere.test"}, {"origin": "http://elsewhere.test"}]
)
def test_other_sites_are_refused(server, headers):
    assert server.request("POST", "api/tables", json={}, headers=headers).status_code == 403


def test_other_sites_cannot_open_a_socket(server):
    table = server.open_table()["table"]
    with (
        pytest.raises(InvalidStatus, match="403"),
        open_socket(server, table, origin="http://elsewhere.test"),
    ):
        pass


def test_pages_may_load_only_from_this_server(server):
    assert "default-src 'self'" in server.request("GET", "").headers["content-security-policy"]
