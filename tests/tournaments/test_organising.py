"""Creating, entering, listing and exporting tournaments, and what an organiser can do."""

import csv
import io
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import pytest
import redis
from caissify_pairings.trf import parse_trf

from apps.accounts.models import Player
from apps.tournaments.services import organising, scheduling
from apps.tournaments.services.organising import MAX_OPEN_TOURNAMENTS
from engine.records import read_records
from tests.support.client import code_of, ok
from tests.support.server import wait_for
from tests.support.tournaments import Event, describe_event


def test_a_bad_request_names_its_field(ann):
    for field, body in [
        ("rounds", describe_event("swiss")),
        ("minutes", describe_event("arena")),
        ("minutes", describe_event("swiss", rounds=3, minutes=30)),
        ("clock", describe_event("arena", minutes=30, clock={"days": 1})),
        ("bots", describe_event("round_robin", bots=True, clock={"days": 1})),
        ("name", describe_event("round_robin", name=" \n ")),
        ("name", describe_event("round_robin", name="a\0b")),
        ("starts_at", describe_event("round_robin", starts_at="2020-01-01T00:00:00Z")),
    ]:
        assert list(ann.post("/tournaments", **body).json()["errors"]) == [field]
    event = ok(ann.post("/tournaments", **describe_event(" Round-Robin", name=" Friday\n night ")))
    assert (event["format"], event["name"], event["cycles"]) == ("round_robin", "Friday night", 1)


def test_a_retry_makes_no_second_tournament_even_if_its_key_was_never_recorded(server, ann):
    body = describe_event("round_robin")
    first = ok(ann.post("/tournaments", key="once", **body))
    assert server.connect_to_redis().delete(f"receipt:{ann.id}")
    assert ok(ann.post("/tournaments", key="once", **body))["id"] == first["id"]
    assert ok(ann.post("/tournaments", key="twice", **body))["id"] != first["id"]


def test_a_change_stands_and_is_acted_on_if_redis_fails_just_after_it(ann, ben, storage_access, monkeypatch):
    event = Event(ann, "round_robin", [ann, ben])
    monkeypatch.setattr(
        scheduling, "DUE_TOURNAMENTS", Mock(**{"add_missing.side_effect": redis.ConnectionError})
    )
    organising.start_now(event.id, ann.id)
    [game] = event.await_games()
    event.finish(game)
    assert event.await_status("finished")


def test_an_organiser_has_a_quota_and_the_list_pages_through_it(ann):
    events = [Event(ann, "round_robin", entry_code="x") for _ in range(MAX_OPEN_TOURNAMENTS)]
    assert code_of(ann.post("/tournaments", **describe_event("round_robin"))) == "not_allowed"
    page, listed = {"next": "/tournaments?status=scheduled&limit=4"}, []
    while page["next"]:
        page = ok(ann.get(page["next"].rpartition("/api/v1")[2]))
        listed += [each["id"] for each in page["results"] if each["organiser"]["id"] == ann.id]
    assert listed == [event.id for event in events]
    ok(events[0].post("cancel"))
    Event(ann, "round_robin", entry_code="x")


def test_a_private_tournament_needs_its_code_and_shows_it_only_to_its_organiser(ann, ben, anonymous):
    event = Event(ann, "swiss", [ann], rounds=2, entry_code="Five Alive")
    assert (event.read()["entry_code"], event.read(ben)["entry_code"]) == ("Five Alive", None)
    assert event.id not in anonymous.get("/tournaments", limit=100).text
    assert [code_of(event.join(ben, **body)) for body in ({}, {"entry_code": "six"})] == ["not_allowed"] * 2
    assert ok(event.join(ben, entry_code=" five  alive"))["players"] == 2
    assert event.id in ben.get("/tournaments", limit=100).text
    assert ok(event.post("withdraw", ben))["me"] is None


def test_bots_and_those_whom_the_organiser_blocks_are_kept_out(ann, ben, sign_up):
    ok((bot := sign_up()).post("/me/bot"))
    ann.put(f"/me/blocks/{ben.name}")
    closed = Event(ann, "round_robin")
    assert [code_of(closed.join(player)) for player in (ben, bot)] == ["not_allowed"] * 2
    assert Event(ann, "round_robin", [ann, bot], bots=True).start().play_to_the_end()["status"] == "finished"


def test_it_starts_by_itself_and_repeats_even_if_too_few_came(ann):
    starts_at = datetime.now(UTC) + timedelta(seconds=1)
    event = Event(ann, "swiss", rounds=3, repeat="weekly", starts_at=starts_at.isoformat())
    cancelled = event.await_status("cancelled")
    assert cancelled["early_end"] == "too_few_players"
    following = ok(ann.get(f"/tournaments/{cancelled['next_edition']}"))
    assert datetime.fromisoformat(following["starts_at"]) == starts_at + timedelta(days=7)
    assert code_of(ann.post(f"/tournaments/{following['id']}/start")) == "not_allowed"
    assert ok(ann.post(f"/tournaments/{following['id']}/cancel"))["next_edition"] is None


def test_players_are_told_of_their_game_and_spectators_of_each_change(ann, ben, anonymous):
    event = Event(ann, "round_robin", [ann], rated=False)
    with anonymous.socket(f"/ws/v1{event.path}") as watching, ben.socket("/ws/v1/me") as notices:
        assert watching.expect("tournament")["tournament"]["players"] == 1
        ok(event.join(ben))
        assert len(watching.expect("tournament")["standings"]) == 2
        event.start()
        game = notices.expect("game_started")["game"]
        assert game["tournament"] == {"id": event.id, "round": 1}
        seat = event.seat(game, "black")
        ok(seat.move("h8"))
        assert [code_of(seat.post(command)) for command in ("abort", "undo")] == ["not_allowed"] * 2
        event.finish(game, "white")
        frame = wait_for(
            lambda: (frame := watching.expect("tournament"))["tournament"]["finished_at"] and frame
        )
    assert frame["standings"][0]["player"]["id"] == game["white"]["id"]
    with anonymous.socket("/ws/v1/tournaments/missing") as socket:
        assert socket.await_close() == 4404


def test_a_correction_changes_the_standings_and_is_logged(ann, ben, anonymous, admin):
    event = Event(ann, "round_robin", [ann, ben]).start()
    [game] = event.await_games()
    [pairing] = event.list("pairings")
    assert code_of(event.post("correct", pairing=pairing["id"], result="draw")) == "not_allowed"
    event.play_to_the_end()
    ok(event.post("correct", pairing=pairing["id"], result="Second", reason="Wrong way round."))
    assert event.read_scores() == {game["white"]["id"]: 1, game["black"]["id"]: 0}
    [result] = ok(anonymous.get(f"/players/{game['white']['name']}/tournaments"))["results"]
    assert (result["tournament"]["id"], result["rank"]) == (event.id, 1)

    admin.submit(f"tournaments/pairing/{pairing['id']}/change/", _action="score_draw")
    assert set(event.read_scores().values()) == {0.5}
    log = [(each["by"]["name"], each["old_result"], each["new_result"]) for each in event.list("log")]
    assert log == [("Root", "second", "draw"), (ann.name, "first", "second"), (ann.name, None, None)]
    assert "Wrong way round." in admin.read(f"tournaments/tournament/{event.id}/change/")
    assert ben.name in admin.read(f"tournaments/entry/?q={event.id}")
    export = ok(ann.get("/me/export"))
    assert (export["tournaments"][0]["score"], export["organised_tournaments"][0]["id"]) == (0.5, event.id)


@pytest.mark.usefixtures("storage_access")
def test_the_files_hold_the_standings_and_no_name_becomes_a_formula(ann, ben, sign_up):
    event = Event(ann, "swiss", [ann, ben, sign_up()], rounds=2, name="Cup\n001 ok").start()
    event.play_to_the_end()
    Player.objects.filter(id=ben.id).update(name="-1-2")
    standings = event.list("standings")

    rows = list(csv.DictReader(io.StringIO(ann.get(f"{event.path}/export.csv").content.decode("utf-8-sig"))))
    assert [(row["player"], float(row["score"]), float(row["buchholz"])) for row in rows] == [
        (each["player"]["name"].replace("-1-2", "'-1-2"), each["score"], each["tiebreaks"]["buchholz"])
        for each in standings
    ]
    report = parse_trf(ann.get(f"{event.path}/export.trf").text)
    assert report["tournament"]["name"] == "Cup 001 ok"
    assert {
        each["name"]: sum(cell["result"] in "1U" for cell in each["results"].values())
        for each in report["players"]
    } == {each["player"]["name"]: each["score"] for each in standings}
    records = read_records(ann.get(f"{event.path}/export.sgf").content)
    assert [(record.event, record.round) for record in records] == [("Cup 001 ok", "1"), ("Cup 001 ok", "2")]
    assert code_of(ann.get(f"{Event(ann, 'arena', minutes=5).path}/export.trf")) == "not_allowed"
