"""The manager's side of a Gomocup conversation: any engine that speaks it, as a child process."""

import os
import re
import shlex
import signal
import subprocess
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Self

from engine.gomocup.notation import RULE_MASKS, read_move, read_numbers, write_move
from engine.rules import PASS, Board, Move

PATIENCE_SECONDS = 120  # Enough for a first compile.

_ANSWER = re.compile(r"-?\d+ *, *-?\d+$|OK|ERROR|UNKNOWN")
_LONGEST_LINE = 4096
_PAUSE_SECONDS = 0.003  # Some engines drop a command that comes the instant after their move.


class ProgramError(Exception):
    pass


@dataclass(frozen=True)
class Reply:
    move: Move
    seconds: float
    remarks: str


class Program:
    """`info` is told at the start of each game. Not every engine takes `-1,-1` for a pass."""

    def __init__(self, command: str, info: Mapping[str, int], *, knows_passes: bool = True) -> None:
        self._command, self._info, self._knows_passes = command, info, knows_passes
        try:
            # In a process group of its own, so that whatever a wrapper script starts can be ended with it.
            self._process = subprocess.Popen(
                shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                text=True,
                errors="replace",
                process_group=0,
            )
        except (OSError, ValueError) as error:
            raise ProgramError(f"Cannot run {command!r}: {getattr(error, 'strerror', error)}.") from None
        assert self._process.stdin
        self._input = self._process.stdin
        self._answers: SimpleQueue[tuple[str, str] | None] = SimpleQueue()
        self._known: tuple[Move, ...] = ()  # The moves on the engine's own board.
        Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    def close(self) -> None:
        """A call that is waiting for an answer, on another thread, then raises."""
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()
            self._input.close()
            self._answers.put(None)

    def start_game(self, board: Board, patience_seconds: float = PATIENCE_SECONDS) -> None:
        self._send([f"START {board.size}"])
        if (answer := self._receive(patience_seconds)[0]) != "OK":
            raise ProgramError(f"{self._command} answered START {board.size} with {answer!r}.")
        self.tell({"rule": RULE_MASKS[board.rules], "timeout_match": 0, "time_left": 2**31 - 1, **self._info})
        self._known = ()

    def tell(self, info: Mapping[str, int]) -> None:
        time.sleep(_PAUSE_SECONDS)
        self._send(f"INFO {key} {value}" for key, value in info.items())

    def choose_move(self, board: Board, patience_seconds: float | None = None) -> Reply:
        """Raises `ValueError` if the answer is no point of the board. The move may yet be illegal."""
        lines = self._write_position(board)
        time.sleep(_PAUSE_SECONDS)
        started = time.monotonic()
        self._send(lines)
        answer, remarks = self._receive(
            patience_seconds or PATIENCE_SECONDS + self._info.get("timeout_turn", 0) / 1000
        )
        x, y = read_numbers(answer, 2)
        self._known = (*board.moves, read_move(x, y, board.size))
        return Reply(self._known[-1], time.monotonic() - started, remarks)

    def _write_position(self, board: Board) -> list[str]:
        told = {
            ply: write_move(move, board.size)
            for ply, move in enumerate(board.moves)
            if move is not PASS or self._knows_passes
        }
        if not (board.moves or self._known):
            return ["BEGIN"]
        if board.moves[:-1] == self._known and (last := told.get(len(self._known))):
            return [f"TURN {last}"]
        return [
            "BOARD",
            *(f"{text},{1 + (len(board.moves) - ply) % 2}" for ply, text in told.items()),
            "DONE",
        ]

    def _send(self, lines: Iterable[str]) -> None:
        with suppress(BrokenPipeError):  # The wait for an answer says that it has quit.
            self._input.write("".join(f"{line}\n" for line in lines))

    def _listen(self, output: IO[str]) -> None:
        remark = ""
        with output:
            for line in map(str.strip, iter(partial(output.readline, _LONGEST_LINE), "")):
                if _ANSWER.match(line):
                    self._answers.put((line, remark))
                    remark = ""
                else:
                    remark = line
        self._answers.put(None)

    def _receive(self, patience_seconds: float) -> tuple[str, str]:
        """The next answer, and the last remark before it."""
        try:
            answer = self._answers.get(timeout=patience_seconds)
        except Empty:
            raise ProgramError(f"{self._command} gave no answer in {patience_seconds:.1f} s.") from None
        if answer is None:
            raise ProgramError(f"{self._command} has quit.")
        return answer
