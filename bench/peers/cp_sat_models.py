"""Solve one of the examples' models with OR-Tools CP-SAT, on one worker.

The arguments are a JSON list of the model's name and its data, and a limit in seconds. Prints the
objective, or `unfinished`, and the seconds of solve time.
"""

import json
import sys
from collections import defaultdict

from ortools.sat.python import cp_model

DAYS, PERIODS = 5, 6
model = cp_model.CpModel()


def nonogram(rows: list[list[int]], columns: list[list[int]]) -> None:
    grid = [[model.new_bool_var("") for _ in columns] for _ in rows]
    lines = grid + [list(column) for column in zip(*grid, strict=True)]
    for clue, cells in zip(rows + columns, lines, strict=True):
        pattern = [0] + [cell for run in clue for cell in [1] * run + [0]]
        moves = [(at, cell, at + 1) for at, cell in enumerate(pattern[1:])]
        moves += [(at, 0, at) for at, cell in enumerate(pattern) if cell == 0]
        model.add_automaton(cells, 0, list(range(len(pattern)))[-2:], moves)


def colouring(graph: list[list[int]], clique: list[int], most: int) -> None:
    colours = [model.new_int_var(1, most, "") for _ in graph]
    used = model.new_int_var(1, most, "")
    for node, neighbours in enumerate(graph):
        model.add(colours[node] <= used)
        for other in neighbours:
            if other < node:
                model.add(colours[node] != colours[other])
    for colour, node in enumerate(clique, 1):
        model.add(colours[node] == colour)
    model.minimize(used)


def timetable(courses: list[list[int]]) -> None:
    of_class, of_teacher = defaultdict(list), defaultdict(list)
    for group, teacher, lessons, day_off in courses:
        week = [model.new_bool_var("") for _ in range(DAYS * PERIODS)]
        model.add(sum(week) == lessons)
        for day in range(DAYS):
            model.add(sum(week[day * PERIODS :][:PERIODS]) <= int(day != day_off))
        for period, meets in enumerate(week):
            of_class[group, period].append(meets)
            of_teacher[teacher, period].append(meets)
    for options in of_class.values():
        model.add_exactly_one(options)
    for options in of_teacher.values():
        model.add_at_most_one(options)


name, *data = json.loads(sys.argv[1])
if name == "nonogram":
    nonogram(*data)
elif name == "colouring":
    colouring(*data)
else:
    timetable(*data)
solver = cp_model.CpSolver()
solver.parameters.num_workers = 1
solver.parameters.linearization_level = 0  # Its better case: LP slows the timetables.
solver.parameters.max_time_in_seconds = float(sys.argv[2])
is_finished = solver.solve(model) == cp_model.OPTIMAL
print(round(solver.objective_value) if is_finished else "unfinished", solver.wall_time)
