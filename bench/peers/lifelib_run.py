"""Advance a pattern with lifelib's HashLife: lifelib_run.py FILE GENERATIONS.

Prints the population, and the seconds spent loading, running and counting.
"""

import sys
import time

import lifelib

tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
began = time.perf_counter()
pattern = tree.load(sys.argv[1])[int(sys.argv[2])]
print(pattern.population, time.perf_counter() - began)
