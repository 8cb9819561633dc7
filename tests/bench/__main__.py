"""Benchmarks: `python -m tests.bench [SECTION [ARGUMENT...]]...`. See docs/speed.md for the results.

`capacity` takes fight counts. `sustained` and `interactions` take substrings of the steps to run.
`interactions` and `table-memory` also take the table sizes "usual" and "full".
"""

import sys

import uvloop

from tests.bench import capacity, interactions, memory, odds, rolls, slow_commands

BENCHMARKS = {
    "roll": rolls.measure_roll_throughput,
    "memory": memory.measure_memory_growth,
    "table-memory": memory.measure_table_memory,
    "capacity": capacity.measure_capacity,
    "sustained": interactions.measure_sustained_load,
    "interactions": interactions.measure_interactions,
    "slow": slow_commands.measure_slow_commands,
    "odds": odds.measure_odds,
}

sections = []
for argument in sys.argv[1:] or BENCHMARKS:
    if argument in BENCHMARKS:
        sections.append([argument])
    elif sections:
        sections[-1].append(argument)
    else:
        sys.exit(f"The section must be one of {', '.join(BENCHMARKS)}, not {argument!r}.")

for name, *arguments in sections:
    print(f"\n## {name}\n", flush=True)
    uvloop.run(BENCHMARKS[name](*arguments))
