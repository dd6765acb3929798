"""What only Redis knew to be owed is still done after Redis has lost its data."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.support import computer_games
from tests.support.client import ok
from tests.support.correspondence import THREE_DAYS
from tests.support.server import wait_for

pytestmark = pytest.mark.one_database


@pytest.fixture
def players(private_server, provider):
    return provider.sign_up(private_server), provider.sign_up(private_server)


def await_saves(server):
    wait_for(lambda: not server.connect_to_redis().exists("games:unsaved"))


def run_sql(server, statement, *values):
    with closing(sqlite3.connect(server.data / "openfour.sqlite3", timeout=30)) as database, database:
        return database.execute(statement, values).fetchall()


def read_row(server, seat):
    return json.loads(run_sql(server, "SELECT state FROM games_savedgame WHERE id = ?", seat.id)[0][0])


def wipe(server):
    (redis := server.connect_to_redis()).flushall()
    wait_for(lambda: redis.exists("format"))


def test_a_game_that_was_rated_but_had_yet_to_show_it_gains_its_changes(private_server, players):
    ann, ben = players
    rated, practice = ann.beat(ben), computer_games.begin(ann, level="ladder")
    computer_games.resign(practice)
    wait_for(lambda: practice.read()["practice"])
    await_saves(private_server)
    before = [rated.read(), practice.read()]
    for seat in (rated, practice):
        state = read_row(private_server, seat) | {"practice": None}
        state["version"] -= 1
        state["black"]["rating_change"] = state["white"]["rating_change"] = None
        update = "UPDATE games_savedgame SET state = ?, version = version - 1 WHERE id = ?"
        run_sql(private_server, update, json.dumps(state), seat.id)

    wipe(private_server)
    assert wait_for(lambda: rated.read()["black"].get("rating_change")) == before[0]["black"]["rating_change"]
    assert wait_for(lambda: practice.read()["practice"]) == before[1]["practice"]
    assert rated.read()["version"] > before[0]["version"]
    assert ann.rating()["games"] == 1


def test_a_correspondence_player_is_told_of_a_turn_that_may_have_come_back(
    private_server, players, push_service
):
    ann, ben = players
    black, _ = ann.begin(ben, clock=THREE_DAYS)
    browser = push_service.subscribe(ben)
    ok(black.move("h9"))
    browser.expect("your_turn")
    await_saves(private_server)
    wipe(private_server)
    assert browser.expect("your_turn")["game"] == black.id


def test_the_end_of_a_correspondence_game_is_told_although_redis_forgot_to(
    private_server, players, push_service
):
    ann, ben = players
    black, white = ann.begin(ben, clock=THREE_DAYS)
    ok(white.post("resign"))
    told = "FROM notifications_announcement WHERE game_id = ? AND type = 'game_ended'"
    wait_for(lambda: len(run_sql(private_server, f"SELECT id {told}", black.id)) == 2)
    await_saves(private_server)
    wait_for(lambda: private_server.connect_to_redis().zscore("games:unannounced", black.id) is None)
    run_sql(private_server, f"DELETE {told}", black.id)
    browser = push_service.subscribe(ann)
    wipe(private_server)
    assert browser.expect("game_ended")["game"] == black.id
