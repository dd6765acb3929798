"""Tests that run in order on one deployment: it is started, filled, monitored, backed up and restored."""

import gzip
import json
import os
import re
import shutil
import sqlite3
import time
from contextlib import closing
from fnmatch import fnmatchcase
from unittest.mock import ANY

import pytest
from django.apps import apps
from prometheus_client.parser import text_string_to_metric_families

from apps.core.redis.queues import Queue
from tests.operations.stack import HOST, ROLES, SECRETS, Stack, read_compose_file
from tests.support import database_templates
from tests.support.client import code_of, http, ok
from tests.support.positions import ROOT
from tests.support.server import wait_for

pytestmark = [pytest.mark.server, pytest.mark.slow]

# Third-party tables in which Openfour stores nothing, or nothing that outlasts a sign-in.
UNUSED_TABLES = {
    "games_tournamentending",  # A worker deletes each row within a second.
    "oauth2_provider_devicegrant",
    "oauth2_provider_idtoken",
    "social_auth_association",
    "social_auth_code",
    "social_auth_nonce",
    "social_auth_partial",
}
# The sample lacks these keys: a running server drains them at once, or they need an outage, a browser
# or 5,000 players.
TRANSIENT_KEYS = {
    *Queue,
    "games:computer-turns",
    "games:unsaved",
    "games:unexplored",
    "challenges:unannounced",
    "games:finished",
    "attempts:*",
    "waiting:*",
    "player:ID:unsaved-endings",
    "games:refunded-downtime",
    "census:*",
    "online:*",
    "player:ID:fence",
    "players:to-reconcile",
    "ratings:replays",
    "ratings:revised-games",
    "moderation:*",
    "puzzles:*",
    "tournaments:due",
    "deliveries",
    "tokens:to-refresh",
    "tokens:used",
    "restoring:*",
    "client:*",
    "backups:*",
    "draining",
    "job-failures",
}
# These keys never expire, which is safe because there is a fixed number of them.
PERMANENT_KEYS = ("format", "checkpoint", "service", "games:refunded-downtime", "_kombu.binding*")


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("stack"))
    try:
        stack.start("redis")
        database_templates.copy_template(stack.build_env("migrate") | {"OPENFOUR_DATA": str(stack.home)})
        assert_succeeds(stack.run())
        stack.start(*ROLES)
        yield stack
    finally:
        for node in stack.nodes.values():
            node.kill()


@pytest.fixture(scope="module")
def manifest(stack):
    wait_for(lambda: all(stack.redis.exists(f"pulse:{queue}") for queue in Queue), 60)
    return json.loads(assert_succeeds(stack.run("sample")))


@pytest.fixture(scope="module")
def readings(manifest):
    return manifest["readings"]


@pytest.fixture(scope="module")
def backup(stack, readings):
    wait_for(lambda: not stack.redis.exists("games:unsaved"))
    assert_succeeds(stack.run("backup", file := stack.home / "backup.gz"))
    return file


def assert_succeeds(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def assert_fails(result):
    """Assert that the command failed with a one-line message, and return that line."""
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    return line


def restrict_to(found, expected):
    """Return `found` with only the fields that `expected` has, at every depth."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {name: restrict_to(found[name], expected[name]) for name in expected if name in found}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return list(map(restrict_to, found, expected))
    return found


def assert_readings(stack, readings):
    assert len(readings) > 30
    # The seek was recorded last, and is read first because it soon expires.
    for reading in reversed(readings):
        found = ok(stack.call("GET", reading["path"], reading["token"]))
        assert restrict_to(found, reading["expect"]) == reading["expect"], reading["path"]


def read_tables(gzipped):
    tables = {}
    for batch in map(json.loads, gzip.decompress(gzipped).splitlines()[1:]):
        rows = (dict(zip(batch["columns"], row, strict=True)) for row in batch["rows"])
        tables.setdefault(batch["table"], set()).update(json.dumps(row, sort_keys=True) for row in rows)
    return tables


def scrape(stack):
    reply = http.get(
        f"{stack.url}/metrics",
        headers={"Host": "10.0.0.7", "Authorization": f"Bearer {stack.settings['OPENFOUR_METRICS_TOKEN']}"},
    )
    return {
        " ".join([sample.name.removeprefix("openfour_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(reply.text)
        for sample in family.samples
    }


def test_the_sample_reads_back_through_the_api(stack, readings):
    keys = list(stack.redis.scan_iter())
    assert_readings(stack, readings)

    table = (ROOT / "docs" / "architecture.md").read_text().partition("| Key | Holds |")[2].split("\n\n")[0]
    kinds = {kind for row in table.splitlines()[2:] for kind in re.findall("`(.+?)`", row.split("|")[1])}
    assert len(kinds) > 20
    sampled = {kind for kind in kinds if any(fnmatchcase(key, kind.replace("ID", "*")) for key in keys)}
    assert kinds - sampled - TRANSIENT_KEYS == set()


def test_every_table_has_a_sample(backup):
    tables = {model._meta.db_table for model in apps.get_models()}
    assert tables - set(read_tables(backup.read_bytes())) == UNUSED_TABLES
    assert backup.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("missing", SECRETS)
def test_the_compose_file_has_no_default_secret(stack, tmp_path, missing):
    result = read_compose_file(tmp_path, stack.settings | {"OPENFOUR_URL": f"https://{HOST}", missing: ""})
    assert result.returncode
    assert missing in result.stderr


def test_only_the_proxy_is_published_and_every_lasting_service_is_checked_and_can_be_scaled(stack):
    assert [name for name, service in stack.services.items() if "ports" in service] == ["proxy"]
    assert [name for name, service in stack.services.items() if "healthcheck" not in service] == ["migrate"]
    assert not any("container_name" in service for service in stack.services.values())
    assert all(map(stack.is_healthy, ROLES))


def test_the_deployment_check_is_clean(stack):
    result = stack.run("check", "--deploy", "--fail-level", "DEBUG")
    assert (result.stdout, result.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_https_is_required_except_for_health_checks(stack):
    assert http.get(f"{stack.url}/api/v1/levels").headers["location"] == f"https://{HOST}/api/v1/levels"
    assert "max-age=31536000" in stack.call("GET", "/api/v1/levels").headers["strict-transport-security"]
    assert ok(http.get(f"{stack.url}/readyz", headers={"Host": "10.0.0.7"})) == {"status": "ready"}


def test_logs_are_json_with_ids_and_without_secrets(stack, readings):
    token, path = readings[-1]["token"], readings[0]["path"]
    reply = stack.call("GET", path, token)
    stack.call("GET", f"/api/v1/{token}?code=one-time-code")
    [line] = [
        line for line in stack.read_events("web") if line.get("request_id") == reply.headers["x-request-id"]
    ]
    expected = {"level": "info", "method": "GET", "path": path, "status": 200, "game_id": reply.json()["id"]}
    assert restrict_to(line, expected) == expected
    assert stack.read_events("web")[-1]["path"] == "/api/v1/[hidden]"
    logs = json.dumps([stack.read_events(name) for name in ("web", "clock")])
    assert not any(secret in logs for secret in (token, "one-time-code", *stack.settings.values()))


def test_metrics_need_their_own_token(stack, readings):
    for token in (None, "wrong", readings[-1]["token"]):
        assert code_of(stack.call("GET", "/metrics", token)) == "unauthenticated"


def test_metrics_show_games_and_the_work_that_waits(stack, backup):
    before = scrape(stack)
    assert (before["live_games person"], before["live_games computer"], before["redis_up"]) == (1, 7, 1)
    assert (before["sockets"], before["move_seconds_count"], before["role_up master"]) == (0, 0, 1)
    assert before["process_resident_memory_bytes"] > 0
    assert (before["queue_age_seconds hints"], before["clock_lag_seconds"]) == (0, 0)

    token = ok(stack.call("POST", "/api/v1/guests"))["token"]
    game = ok(stack.call("POST", "/api/v1/games", token))["id"]
    stack.stop("clock", "coach")
    ok(stack.call("POST", f"/api/v1/games/{game}/moves", token, json={"point": "h8"}))
    ok(stack.call("GET", f"/api/v1/games/{game}/events?since=2&wait=20"))
    ok(stack.call("POST", f"/api/v1/games/{game}/hint", token))
    stack.redis.zadd("games:deadlines", {game: 1000 * (stack.redis.time()[0] - 60)})
    after = wait_for(lambda: (now := scrape(stack))["queue_age_seconds hints"] > 0.2 and now)
    assert (after["queue_length hints"], after["move_seconds_count"]) == (1, 1)
    assert 60 <= after["clock_lag_seconds"] < 120
    ok(stack.call("POST", f"/api/v1/games/{game}/resign", token))


@pytest.mark.allow_traceback("takes 1 positional argument")
def test_a_workers_fault_names_the_request_and_the_game_that_led_to_it(stack):
    asked = next(line for line in stack.read_events("web") if line.get("path", "").endswith("/hint"))
    message = json.loads(stack.redis.lpop("hints"))
    # This task fails, because it takes one argument and the message has two.
    message["headers"]["task"] = "games.play_computer_turn"
    stack.redis.lpush("computer", json.dumps(message))
    [fault] = wait_for(lambda: [line for line in stack.read_events("worker") if line["level"] == "error"])
    assert (fault["request_id"], fault["game_id"]) == (asked["request_id"], asked["game_id"])
    assert "TypeError" in fault["exception"]


def test_once_play_is_over_every_key_is_set_to_expire(stack, readings):
    """The clock process is still stopped, so the keys that only it would remove are allowed."""
    tokens = {reading["token"] for reading in readings} - {None}
    for token in tokens:
        for game in ok(stack.call("GET", "/api/v1/me/games?status=playing", token))["results"]:
            reply = stack.call("POST", f"/api/v1/games/{game['id']}/resign", token)
            assert reply.is_success or code_of(reply) == "scope_required"  # Its player has another token.
    for reading in readings:
        if reading["needs_redis"]:
            ok(stack.call("DELETE", reading["path"], reading["token"]))

    def list_persistent_keys():
        allowed = (
            *PERMANENT_KEYS,
            "games:finished",
            "games:unannounced",
            "moderation:*screenings",
            "seeks:correspondence:changed",
            "attendance",
            "tokens:to-refresh",
            "tokens:used",
        )
        persistent = (key for key in stack.redis.scan_iter() if stack.redis.ttl(key) == -1)
        return [key for key in persistent if not any(fnmatchcase(key, kind) for kind in allowed)]

    try:
        wait_for(lambda: not list_persistent_keys())
    finally:
        assert list_persistent_keys() == []
    assert 0 < max(map(stack.redis.ttl, stack.redis.scan_iter("game:*"))) <= 600


def test_a_role_that_has_stopped_fails_its_health_check(stack):
    stack.stop("web", "worker", "master")
    assert not stack.is_healthy("web")
    os.utime(stack.home / "clock.pulse", (time.time() - 20,) * 2)
    assert not stack.is_healthy("clock")


def test_a_backup_moves_to_an_embedded_server_and_out_again_beside_a_writer(stack, backup, tmp_path):
    embedded = {"DATABASE_URL": "", "REDIS_URL": "", "OPENFOUR_DATA": str(tmp_path)}
    database = shutil.copy(database_templates.prepare_sqlite(), tmp_path / "openfour.sqlite3")
    (tmp_path / "redis").mkdir()
    assert_succeeds(
        stack.run("restore", "--replace", "-", env=embedded, input=backup.read_bytes(), text=False)
    )
    assert not (tmp_path / "redis").exists()

    with closing(sqlite3.connect(database)) as writer:
        # The backup must not wait for this uncommitted write, nor see it.
        writer.execute("DELETE FROM accounts_token")
        copy = assert_succeeds(stack.run("backup", "-", env=embedded, text=False))
    original = read_tables(backup.read_bytes())
    del original["operations_absence"], original["core_checkpoint"]
    assert read_tables(copy) == original | {"core_checkpoint": ANY}


def test_a_damaged_backup_changes_nothing(stack, backup):
    (cut := stack.home / "cut.gz").write_bytes(backup.read_bytes()[:-4])
    games = set(stack.redis.keys("game:*"))
    assert "damaged" in assert_fails(stack.run("restore", "--replace", cut))
    assert set(stack.redis.keys("game:*")) == games
    # The backup has live games, which have all since ended, so a live game would mean that it was loaded.
    with closing(stack.connect_to_database()) as database:
        assert not database.execute("SELECT id FROM games_savedgame WHERE status = 'playing'").fetchall()


def test_an_earlier_releases_backup_replaces_all_that_came_after_it(stack, manifest, backup):
    header, *batches = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
    header["migrations"] = [key for key in header["migrations"] if key[0] != "operations"]
    del header["row_counts"]
    lines = [header, *(batch for batch in batches if not batch["table"].startswith("operations_"))]
    (earlier := stack.home / "earlier.gz").write_bytes(
        gzip.compress("\n".join(map(json.dumps, lines)).encode())
    )
    assert_succeeds(stack.run("restore", "--replace", earlier))
    assert stack.redis.dbsize() == 0

    (stack.home / "web.pulse").unlink()
    # The next test checks the start-up warning about this.
    stack.redis.config_set("maxmemory-policy", "allkeys-lru")
    stack.start("web")
    assert_readings(stack, [reading for reading in manifest["readings"] if not reading["needs_redis"]])
    # Refreshing inserts rows, which fails unless the id sequences were reset after the restore.
    ok(stack.call("POST", "/oauth/token", data={"grant_type": "refresh_token", **manifest["app_sign_in"]}))


def test_start_up_warns_of_a_redis_that_could_evict(stack):
    [warning] = [
        line["message"] for line in stack.read_events("web") if line["logger"] == "apps.core.runtime.startup"
    ]
    assert "maxmemory-policy to noeviction, not allkeys-lru" in warning


def test_a_redis_of_a_newer_format_is_refused_in_one_line(stack):
    stack.redis.set("format", 99)
    assert "format '99'" in assert_fails(stack.run("clock"))


def test_metrics_are_served_while_redis_is_down(stack):
    stack.nodes["redis"].kill()
    assert scrape(stack)["redis_up"] == 0
