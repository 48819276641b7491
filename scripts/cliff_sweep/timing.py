"""How both sweeps time a program that is compiled already."""

import time

import fusebench

RUNS = 5


def ms_of_call(workload: fusebench.Workload, fusion: str) -> float:
    start = time.perf_counter()
    workload.run(fusion=fusion)
    return 1e3 * (time.perf_counter() - start)


def least_ms(workload: fusebench.Workload, fusion: str) -> float:
    return min(ms_of_call(workload, fusion) for _ in range(RUNS))
