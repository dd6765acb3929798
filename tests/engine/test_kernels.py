import os
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from engine.search.progress import on_first_compile
with on_first_compile(lambda: print('cold')):
    from engine.search.solver import Solver
from engine.rules import Board
print(*Solver(Board().replay('b5 a5 c5 o1 d5 o3 e6 o5 e7 o7'.split())).find_vcf()[:2])
"""
LOCATE = "import platformdirs; print(platformdirs.user_cache_path('openfour'))"


def test_kernels_work_freshly_compiled_and_then_from_the_cache(tmp_path):
    """Where they have yet to be compiled, the other tests get the result."""
    env = dict(os.environ)

    def run(program):
        return subprocess.check_output([sys.executable, "-c", program], env=env, text=True)

    if "cold" not in (first := run(PROGRAM)):
        env |= {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
        first = run(PROGRAM)
    assert (first, run(PROGRAM)) == ("cold\ne5 f5\n", "e5 f5\n")
    assert list(Path(run(LOCATE).strip()).rglob("*solve_vcf*"))
