"""Count each sum's solutions with OR-Tools CP-SAT, on one worker.

Reads a sum such as SEND+MORE=MONEY from each line; prints its count and the seconds of solve time.
"""

import sys
from collections import Counter

from ortools.sat.python import cp_model


class Tally(cp_model.CpSolverSolutionCallback):
    def __init__(self) -> None:
        super().__init__()
        self.solutions = 0

    def on_solution_callback(self) -> None:
        self.solutions += 1


def count(puzzle: str) -> tuple[int, float]:
    left, total = puzzle.split("=")
    words = [(word, 1) for word in left.split("+")] + [(total, -1)]
    weights: Counter[str] = Counter()
    for word, sign in words:
        for column, letter in enumerate(reversed(word)):
            weights[letter] += sign * 10**column
    leading = {word[0] for word, _ in words if len(word) > 1}

    model = cp_model.CpModel()
    digits = {c: model.new_int_var(int(c in leading), 9, c) for c in weights}
    model.add_all_different(digits.values())
    model.add(sum(weights[c] * digits[c] for c in weights) == 0)
    solver, tally = cp_model.CpSolver(), Tally()
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, tally)
    return tally.solutions, solver.wall_time


for line in sys.stdin:
    print(*count(line.strip()))
