"""Advance a pattern with lifelib's HashLife: lifelib_run.py FILE GENERATIONS.

Prints the population, and the seconds spent loading, running and counting; or "- -" for a torus.
"""

import re
import sys
import time

import lifelib

with open(sys.argv[1], "rb") as file:
    if re.search(rb"^x.*rule *= *\S+:T", file.read(200), re.MULTILINE):
        print("- -")
        sys.exit()

tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=4000)
began = time.perf_counter()
pattern = tree.load(sys.argv[1])[int(sys.argv[2])]
print(pattern.population, time.perf_counter() - began)
