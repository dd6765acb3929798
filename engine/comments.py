"""Why a move is played, and what a proof shows, in the game's own terms."""

from collections.abc import Sequence

from engine.proof import Proof, ProofKind
from engine.rules import PASS, Board, Color, Move, Threat, ThreatKind, find_threats
from engine.rules.board import gather_setup
from engine.search.solver import Solver

_NAMES = {
    ThreatKind.OPEN_FOUR: "open four",
    ThreatKind.FOUR: "four",
    ThreatKind.FOUR_FOUR: "double four",
    ThreatKind.FOUR_THREE: "four-three",
    ThreatKind.OPEN_THREE: "open three",
    ThreatKind.THREE_THREE: "double three",
    ThreatKind.CLOSED_THREE: "closed three",
}
_FOURS = (ThreatKind.OPEN_FOUR, ThreatKind.FOUR)
_FORKS = (ThreatKind.FOUR_FOUR, ThreatKind.FOUR_THREE, ThreatKind.THREE_THREE)


def name_win(board: Board, proof: Proof) -> str:
    """A phrase such as `a VCF of 4 fours`, for a win by the side to move."""
    if len(proof.line) == 1:
        return "a five"
    if proof.kind is ProofKind.SEARCH:
        return "a forced win"
    made = _name_threat_made(board, proof.line[0], (ThreatKind.OPEN_FOUR, *_FORKS))
    if proof.kind is ProofKind.VCT:
        return f"a VCT that opens with {made}" if made else "a VCT"
    fours = len(proof.line) // 2
    return made if made and fours <= 2 else f"a VCF of {fours} four{'s' * (fours > 1)}"


def give_reason(board: Board, move: Move, proof: Proof | None) -> str:
    """A phrase that follows the move, such as `blocks the open three`. The proof is this position's."""
    if move is PASS:
        return "is all that is legal"
    if proof and proof.winner is board.turn:
        win = name_win(board, proof)
        return (
            "makes five"
            if len(proof.line) == 1
            else f"{'starts' if 'VC' in win or 'forced' in win else 'makes'} {win}"
        )
    reason = _explain(board, move)
    return f"{reason}, though the game is lost against best play" if proof else reason


def _explain(board: Board, move: Move) -> str:
    enemy, after = board.turn.opponent, board.play(move)
    if after.outcome:
        return "fills the board"
    theirs = _list_threats(board, enemy)
    if move in find_threats(board).must_block:
        return (
            f"blocks the {_NAMES[next(t.kind for t in theirs if t.kind in (*_FOURS, ThreatKind.OPEN_THREE))]}"
        )
    if made := _name_threat_made(board, move, (*_FOURS, *_FORKS)):
        return f"makes {made}"
    remaining = _list_threats(after, enemy)
    standing = {(threat.kind, threat.points) for threat in remaining}
    for threat in theirs:
        if threat.kind in _FORKS and (threat.kind, threat.points) not in standing:
            return f"stops the {_NAMES[threat.kind]} at {threat.points[0]}"
    if (vcf := Solver(_hand_over(board)).find_vcf()) and not Solver(after).find_vcf():
        return f"stops {enemy}'s VCF from {vcf[0]}"
    if made := _name_threat_made(board, move, (ThreatKind.OPEN_THREE,)):
        return f"makes {made}"
    if vcf := Solver(_hand_over(after)).find_vcf():
        return f"threatens a VCF from {vcf[0]}"
    if made := _name_threat_made(board, move, (ThreatKind.CLOSED_THREE,)):
        return f"makes {made}"
    return "is a quiet move, with the best prospects"


def _name_threat_made(board: Board, move: Move, kinds: Sequence[ThreatKind]) -> str | None:
    forks = [
        threat
        for threat in _list_threats(board, board.turn)
        if threat.kind in _FORKS and move in threat.points
    ]
    lines = [
        t for t in _list_threats(board.play(move), board.turn) if t.kind not in _FORKS and move in t.stones
    ]
    name = next((_NAMES[threat.kind] for threat in (*forks, *lines) if threat.kind in kinds), None)
    return name and f"{'an' if name.startswith('o') else 'a'} {name}"


def _list_threats(board: Board, color: Color) -> tuple[Threat, ...]:
    threats = find_threats(board)
    return threats.black if color is Color.BLACK else threats.white


def _hand_over(board: Board) -> Board:
    """The same stones, with the other side to move."""
    return Board(rules=board.rules, size=board.size, setup=gather_setup(board.stones, board.turn.opponent))
