"""Move lists as people paste them, and PlayOK's text, which is a move list under tags like PGN's."""

import re
import reprlib
from collections.abc import Iterator
from itertools import islice

from engine.records.limits import MAX_STONES_IN_GAME
from engine.records.record import BadRecordError, Record, Result
from engine.records.transcript import Transcript
from engine.rules import PASS, Color, Point, Rules

TAG = r'\[[ \t]*([a-z]\w*+)[ \t]++"((?:[^"\\\n]|\\.){0,1000}+)"[ \t]*+\]'
_TAG = re.compile(TAG, re.IGNORECASE)

_SEPARATORS = r"""\s,;|/.:>`"'\[\]\-\u2013\u2192\u3001\uff0c\uff1b"""
_TOKEN = re.compile(
    rf"""
      (?P<point>[a-z][0-9]{{1,9}})
    | (?P<pass>pass(?![a-z]{{2}}))
    | (?P<choice>black|white)\b
    | (?P<score>1-0|0-1|1/2-1/2|½-½|\*)(?![0-9])
    | (?P<number>[0-9]{{1,4}})(?![0-9])\)?
    | (?<!\S)(?P<filler>--)(?!\S)
    | (?P<junk>[^{_SEPARATORS}]+)
    """,
    re.VERBOSE,
)
_POINTS = re.compile(r"(?<![a-z0-9])(?:[a-z][0-9]{1,2})++(?![0-9])")
_OPENS_LIKE_MOVES = re.compile(
    rf"[{_SEPARATORS}]*+(?:1[{_SEPARATORS})]*+)?(?:[a-z][0-9]{{1,2}}(?![0-9])|pass\b)"
)
_MISTYPED_POINT = re.compile(r"(?:1\W++)?(?:[a-z]{1,2} ?[0-9]{1,3}|[0-9]{1,2}[a-z])\W*+")
_LABEL = re.compile(r"[a-z ]++:")
_MAX_TITLE_LINES = 100
# The seat that a score names: the first is the one that placed the first stone.
_WINNING_SEATS = {"1-0": 0, "0-1": 1, "1/2-1/2": None, "½-½": None}


def write_move_list(record: Record) -> bytes:
    """The moves alone, on one line. Raises `ValueError` for set-up stones, which a list cannot hold."""
    if record.setup:
        raise ValueError("A move list cannot hold set-up stones.")
    return f"{' '.join(map(str, record.moves))}\n".encode()


def read_move_list(text: str, rules: Rules | None, size: int) -> Iterator[Transcript]:
    transcript = Transcript(rules, size)
    moves = _skip_title(text.lower(), transcript)
    _read_game(moves, {}, transcript)
    yield transcript


def read_playok(text: str, rules: Rules | None, size: int) -> Iterator[Transcript]:
    tags: dict[str, str] = {}
    title, *pieces = _TAG.split(text)
    if _OPENS_LIKE_MOVES.match(title.lower()):
        raise BadRecordError("There are moves above the first tag. The tags come first.")
    for end in range(3, len(pieces) + 1, 3):
        name, value, moves = pieces[end - 3 : end]
        tags[name.lower()] = re.sub(r"\\(.)", r"\1", value)
        # A game ends with its moves. One that has none ends where a tag comes round again.
        if _TOKEN.search(moves) or end == len(pieces) or pieces[end].lower() in tags:
            stated = re.fullmatch(r"\s*\d+\s*,\s*(\d{1,3})\s*(?:,.*)?", tags.get("gametype", ""))
            transcript = Transcript(rules, int(stated[1]) if stated else size)
            transcript.note_date(tags.get("date", ""))
            _read_game(moves.lower(), tags, transcript)
            yield transcript
            tags = {}


def _skip_title(text: str, transcript: Transcript) -> str:
    """Drop the lines above the moves. A line that might be mistyped moves is kept, to be refused."""
    lines = (line for line in re.finditer(r"\S.*", text) if not line[0].startswith("#"))
    for line in islice(lines, _MAX_TITLE_LINES):
        points = "".join(_POINTS.findall(line[0]))
        if len(points) > 3 or _OPENS_LIKE_MOVES.match(line[0]) or _MISTYPED_POINT.fullmatch(line[0]):
            label = _LABEL.match(line[0])
            return text[line.start() + (label.end() if label else 0) :]
        if points:
            transcript.warnings.append(f"{reprlib.repr(line[0])} was taken for a title, not for a move.")
    raise BadRecordError(
        "No moves were found. A record is a move list such as h8 i9, a .psq file, SGF or PlayOK text."
    )


def _read_game(text: str, tags: dict[str, str], transcript: Transcript) -> None:
    """Each move, choice and filler takes one slot, and the slots alternate between the two seats."""
    slot, black_seat, score, has_choices = 0, 0, None, bool(tags)
    for count, token in enumerate(_TOKEN.finditer(text)):
        kind, word = token.lastgroup, token[0]
        has_choices |= kind == "choice"
        # Outside PlayOK's text, "--" may well mean a pass.
        if kind == "junk" or (kind == "filler" and not has_choices):
            word = re.split(r"[\s,;]", text[token.start() :][:30])[0]
            raise BadRecordError(f"Move {transcript.moves_read + 1}: {word!r} is not a point such as h8.")
        if score or count > 4 * MAX_STONES_IN_GAME:
            raise BadRecordError(f"The text goes on, with {word!r}, past the end of one game.")
        if kind == "score":
            score = word
        elif kind == "number":
            _check_number(int(token["number"]), slot)
        else:
            if kind != "filler":
                color = Color(word) if kind == "choice" else transcript.turn
                black_seat = (slot + (color is Color.WHITE)) % 2
            if kind == "point":
                transcript.play(Point(ord(word[0]) - ord("a"), int(word[1:]) - 1))
            elif kind == "pass":
                transcript.play(PASS)
            slot += 1
    colors = (Color.WHITE, Color.BLACK) if black_seat else (Color.BLACK, Color.WHITE)
    transcript.names = dict(zip(colors, (tags.get("black", ""), tags.get("white", "")), strict=True))
    _note_score([score, tags.get("result", "").strip()], colors, transcript)


def _check_number(number: int, slot: int) -> None:
    """Numbers count moves or pairs of moves. Any other means a lost move, or columns read across."""
    if number not in (slot + 1, slot // 2 + 1):
        raise BadRecordError(f"The number {number} stands where move {slot + 1} should be.")


def _note_score(stated: list[str | None], colors: tuple[Color, Color], transcript: Transcript) -> None:
    seats = {_WINNING_SEATS[score] for score in stated if score in _WINNING_SEATS}
    if len(seats) > 1:
        transcript.warnings.append("The Result tag and the score after the moves disagree.")
    elif seats:
        seat = seats.pop()
        transcript.result = Result(None if seat is None else colors[seat])
