"""Each tool of the nemesis really causes the fault that it is named for."""

import errno
import os
import socket
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from benchmarks.faults.history import Action
from benchmarks.faults.nemesis.disks import tear_log
from benchmarks.faults.nemesis.plan import KINDS, Fault, plan_faults, plan_upgrade
from benchmarks.faults.nemesis.proxy import Proxy
from benchmarks.faults.nemesis.volume import Volume, explain_refusal
from benchmarks.faults.runner import choose_next
from benchmarks.support.cluster import Role


@pytest.fixture
def volume(tmp_path):
    if refusal := explain_refusal():
        pytest.skip(f"Power loss and a full disk cannot be tested: {refusal}")
    with Volume(tmp_path / "volume", 32) as volume:
        yield volume
    assert not volume.path.is_mount()


@pytest.fixture
def connection():
    """A link, with the client's and the server's end of one connection through it."""
    with (
        TemporaryDirectory(dir="/tmp") as folder,
        socket.create_server(f"{folder}/server", family=socket.AF_UNIX) as listener,
        Proxy() as proxy,
        socket.socket(socket.AF_UNIX) as client,
    ):
        link = proxy.add_link(Path(folder, "link"), Path(folder, "server"))
        client.connect(f"{folder}/link")
        with listener.accept()[0] as server:
            client.sendall(b"hello")
            assert receive(server) == b"hello"
            yield link, client, server


def receive(end, seconds=30):
    end.settimeout(seconds)
    try:
        return end.recv(100)
    except TimeoutError:
        return None


def test_a_power_loss_keeps_only_what_was_synced(volume):
    with (volume.path / "log").open("wb", buffering=0) as log:
        log.write(b"synced")
        os.fsync(log.fileno())
        log.write(b" and not")
    volume.cut_power()
    volume.restore_power()
    assert (volume.path / "log").read_bytes() == b"synced"


def test_a_full_volume_takes_no_write_until_it_is_emptied(volume):
    with volume.fill(), pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        (volume.path / "log").write_bytes(bytes(8192))
    assert (volume.path / "log").write_bytes(bytes(8192)) == 8192


def test_a_volume_that_is_not_mounted_is_not_mistaken_for_the_disk_beneath_it(tmp_path):
    with pytest.raises(RuntimeError, match="not mounted"), Volume(tmp_path, 32)._open():
        pass


def test_a_torn_log_gains_only_part_of_a_transaction(tmp_path):
    whole = b"*1\r\n$5\r\nMULTI\r\n*2\r\n$3\r\nDEL\r\n$1\r\na\r\n*1\r\n$4\r\nEXEC\r\n"
    for seed in range(50):
        (log := tmp_path / "log").write_bytes(whole)
        tear_log(log, Random(seed))
        tail = log.read_bytes().removeprefix(whole)
        assert 0 < len(tail) < len(whole)
        assert whole.startswith(tail)


def test_a_partition_holds_back_data_and_a_close_until_it_heals(connection):
    link, client, server = connection
    link.disturb(requests=True, replies=True)
    client.sendall(b"late")
    client.close()
    assert receive(server, 0.1) is None
    link.heal()
    assert [receive(server), receive(server)] == [b"late", b""]


def test_a_request_can_arrive_while_its_reply_never_does(connection):
    link, client, server = connection
    link.disturb(replies=True)
    client.sendall(b"request")
    assert receive(server) == b"request"
    server.sendall(b"reply")
    assert receive(client, 0.1) is None
    link.heal(reset=True)
    assert receive(client) == b""


def test_a_delay_slows_data_and_keeps_its_order(connection):
    link, client, server = connection
    link.disturb(delay_seconds=0.2)
    began = time.monotonic()
    client.sendall(b"a")
    client.sendall(b"b")
    server.settimeout(None)
    assert server.recv(2, socket.MSG_WAITALL) == b"ab"
    assert time.monotonic() - began > 0.19


def test_a_seed_fixes_the_faults_and_the_first_block_has_every_kind():
    faults = plan_faults(7, 200)
    assert faults == plan_faults(7, 200) != plan_faults(8, 200)
    assert {(fault.action, fault.role, fault.store) for fault in faults[:80]} == set(KINDS)
    assert {fault.role for fault in faults if len(fault.node_indexes) == 2} == {
        Role.WEB,
        Role.WORKER,
        Role.CLOCK,
    }


def test_an_upgrade_migrates_and_then_replaces_each_process_once():
    migration, *replacements = plan_upgrade(7)
    assert migration.role is Role.POSTGRES
    assert len(replacements) == len(set(map(str, replacements))) == 6


def test_faults_overlap_only_on_different_targets_and_never_with_one_that_must_be_alone():
    kill, pause, other = (
        Fault(Action.KILL, Role.WEB),
        Fault(Action.PAUSE, Role.WEB),
        Fault(Action.KILL, Role.REDIS),
    )
    alone = Fault(Action.LOSSY_FAILOVER, Role.POSTGRES, is_alone=True)
    assert choose_next([pause, other], [kill]) == other
    assert choose_next([pause, alone, other], [kill]) is None
    assert choose_next([other], [alone]) is None
    assert choose_next([alone, other], []) == alone
