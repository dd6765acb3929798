"""Any engine that speaks the Gomocup protocol, as a child process."""

import re
import shlex
import subprocess
import time
from collections.abc import Mapping
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Self

from engine.gomocup.notation import RULE_MASKS, read_move, read_numbers, write_move
from engine.rules import Board, Move

_ANSWER = re.compile(r"-?\d+ *, *-?\d+$|OK|ERROR|UNKNOWN")
_PATIENCE_SECONDS = 120  # Enough for a first compile.
_PAUSE_SECONDS = 0.003  # Some engines drop a command that comes the instant after their move.


class ProgramError(Exception):
    pass


@dataclass(frozen=True)
class Reply:
    move: Move
    seconds: float
    remarks: str


class Program:
    def __init__(self, command: str, info: Mapping[str, int]) -> None:
        self._command, self._info = command, info
        self._process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, errors="replace"
        )
        self._lines: SimpleQueue[str | None] = SimpleQueue()
        self._knows_game = False
        Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._process.wait()

    @property
    def pid(self) -> int:
        return self._process.pid

    def start_game(self, board: Board) -> None:
        self._send(f"START {board.size}")
        if (answer := self._receive()[0]) != "OK":
            raise ProgramError(f"{self._command} answered START with {answer!r}.")
        info = {"rule": RULE_MASKS[board.rules], "timeout_match": 0, "time_left": 2**31 - 1, **self._info}
        self._send(*(f"INFO {key} {value}" for key, value in info.items()))
        self._knows_game = False

    def choose_move(self, board: Board) -> Reply:
        """After the first call in a game, the board must be two moves on from the last."""
        if self._knows_game:
            lines = [f"TURN {write_move(board.moves[-1], board.size)}"]
        else:
            owners = [1 + (len(board.moves) - ply) % 2 for ply in range(len(board.moves))]
            stones = (
                f"{write_move(move, board.size)},{owner}"
                for move, owner in zip(board.moves, owners, strict=True)
            )
            lines = ["BOARD", *stones, "DONE"]
        self._knows_game = True
        time.sleep(_PAUSE_SECONDS)
        started = time.monotonic()
        self._send(*lines)
        answer, remarks = self._receive()
        x, y = read_numbers(answer, 2)
        return Reply(read_move(x, y, board.size), time.monotonic() - started, remarks)

    def _send(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def _listen(self) -> None:
        for line in self._process.stdout or ():
            self._lines.put(line.strip())
        self._lines.put(None)

    def _receive(self) -> tuple[str, str]:
        """The next answer, and the last remark before it."""
        remark = ""
        while True:
            try:
                line = self._lines.get(timeout=_PATIENCE_SECONDS + self._info.get("timeout_turn", 0) / 1000)
            except Empty:
                raise ProgramError(f"{self._command} does not answer.") from None
            if line is None:
                raise ProgramError(f"{self._command} has quit.")
            if _ANSWER.match(line):
                return line, remark
            remark = line
