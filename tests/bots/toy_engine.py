"""A Gomocup engine that starts in milliseconds, plays the first free point, and fails as it is told.

Its arguments are a folder, and what each of its starts there does wrong: `crash:3` quits at its third move.
The last of them holds for every later start. It writes what it hears to the folder, and does not move while
a file named `hold` is there.
"""

import os
import sys
import time

folder, *faults = sys.argv[1:]
number = 0
while True:
    try:
        diary = open(f"{folder}/{number}.heard", "x", buffering=1)  # noqa: PTH123, SIM115
        break
    except FileExistsError:
        number += 1
fault, _, fault_at = (faults[min(number, len(faults) - 1)] if faults else "").partition(":")
print("ENVIRONMENT", *os.environ.values(), file=diary)

size, taken, moves_made = 0, [], 0
for line in sys.stdin:
    diary.write(line)
    word, _, rest = line.strip().partition(" ")
    if word == "START":
        size, taken = int(rest), []
        print("OK" if size <= 15 else "ERROR too large", flush=True)
    elif word == "BOARD":
        taken = []
    elif "," in line:
        taken.append(",".join((rest or word).split(",")[:2]))
    if "-1,-1" in taken:
        sys.exit("It knows no passes.")
    if word not in ("BEGIN", "TURN", "DONE"):
        continue
    moves_made += 1
    while moves_made > 1 and os.access(f"{folder}/hold", os.F_OK):
        time.sleep(0.01)
    # Between them, two of these make a chequerboard, which soon has a diagonal five.
    point = next(f"{x},{y}" for y in range(size) for x in range(size) if f"{x},{y}" not in taken)
    if moves_made == int(fault_at or 0):
        if fault == "crash":
            sys.exit(1)
        while fault == "hang":
            print("MESSAGE Still thinking", flush=True)
            time.sleep(0.1)
        point = {"repeat": taken[0], "stray": "99,99"}[fault]
    taken.append(point)
    print(point, flush=True)
