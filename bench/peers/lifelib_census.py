"""Run 16x16 soups with lifelib and name what they leave: lifelib_census.py SOUPS.

Prints the seconds spent running the soups, and the seconds spent in all.
"""

import sys
import time
from collections import Counter

import lifelib

LONGEST_LIFE = 100_000
STRIDE = 1200
HALO = "5o$5o$5o$5o$5o!"

tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=1000)
counts: Counter[str] = Counter()
began, running = time.perf_counter(), 0.0
for number in range(int(sys.argv[1])):
    running -= time.perf_counter()
    ash = tree.hashsoup("b3s23", "C1", f"bench{number}")
    for _ in range(LONGEST_LIFE // STRIDE):
        ash = ash[STRIDE]
        if ash.population == ash[60].population == ash[120].population:
            break
    running += time.perf_counter()
    for part in ash.components(halo=HALO):
        found = part.oscar(8, eventual_oscillator=False, verbose=False, return_apgcode=True)
        counts[found.get("apgcode", "unknown")] += 1
print(running, time.perf_counter() - began)
