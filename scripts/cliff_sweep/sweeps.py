"""What both sweeps share: their common options, their loop over programs, and how they time one."""

import argparse
import sys
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

import fusebench

Program = TypeVar("Program")
Result = TypeVar("Result")

RUNS = 5
MOST_MEGABYTES = 1000


def parse_with_common_options(parser: argparse.ArgumentParser, megabytes: int) -> argparse.Namespace:
    add = parser.add_argument
    add("--megabytes", type=float, default=megabytes, help="of each input (default: %(default)s)")
    add("--fusion", default="auto", metavar="STRATEGY", help="default: %(default)s")
    add("--list", action="store_true", help="print the programs, and run nothing")
    options = parser.parse_intermixed_args()
    if not 0 < options.megabytes <= MOST_MEGABYTES:
        parser.error(f"--megabytes must be over 0 and at most {MOST_MEGABYTES}")
    return options


def measure_each(programs: Mapping[str, Program], measure: Callable[[Program], Result]) -> dict[str, Result]:
    """By name. Those that fail, or that an interrupt leaves unrun, are reported and left out."""
    results = {}
    for number, (name, program) in enumerate(programs.items(), 1):
        print(f"[{number}/{len(programs)}] {name}", file=sys.stderr)
        try:
            results[name] = measure(program)
        except fusebench.Error as error:
            print(f"FAILED {name}: {error}")
        except KeyboardInterrupt:
            print(f"Interrupted: {len(programs) - number + 1} programs were not run.")
            break
    return results


def ms_of_call(workload: fusebench.Workload, fusion: str) -> float:
    workload.run(fusion=fusion)  # After another strategy, the first call must fetch its memory anew.
    start = time.perf_counter()
    workload.run(fusion=fusion)
    return 1e3 * (time.perf_counter() - start)


def least_ms(workload: fusebench.Workload, *strategies: str) -> list[float]:
    """Of each strategy. They take turns, so that a slow spell of the machine falls on all."""
    rounds = [[ms_of_call(workload, fusion) for fusion in strategies] for _ in range(RUNS)]
    return [min(times) for times in zip(*rounds, strict=True)]
