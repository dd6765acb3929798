"""Gives a process the larger share of the CPU that the compose file gives to the web processes and Redis."""

from pathlib import Path

_NICENESS = -7  # Linux weighs this at 4.8 times the default.


def raise_priority(pid: int) -> None:
    """The process must lead a session, since Linux shares the CPU between sessions."""
    try:
        Path(f"/proc/{pid}/autogroup").write_text(str(_NICENESS))
    except OSError as error:
        print(f"Process {pid} keeps the usual priority, so moves will wait longer: {error}")
