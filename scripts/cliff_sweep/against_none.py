"""The command line of scripts/chains: times chains with and without fusion, and lists the worst first."""

import argparse
import sys

import numpy as np

import fusebench
from cliff_sweep.chains import chain_text
from cliff_sweep.sweeps import least_ms, measure_each, parse_with_common_options

TOLERANCE = 1e-3  # Of the result's greatest element: the plans may sum in different orders.


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/chains",
        description="Times random chains of operations, and lists them by a strategy's gain over `none`.",
        epilog="Exit status: 0 every chain ran, and both results agreed; 1 one did not; 2 bad usage.",
    )
    add = parser.add_argument
    add("--first", type=int, default=0, metavar="SEED", help="default: %(default)s")
    add("--count", type=int, default=20, help="of seeds (default: %(default)s)")
    options = parse_with_common_options(parser, megabytes=40)
    if options.count < 1:
        parser.error("--count must be at least 1")
    return options


def measure(text: str, fusion: str) -> tuple[float, float]:
    """The milliseconds without fusion, and with it."""
    workload = fusebench.Workload(text)
    apart, fused = (np.asarray(workload.run(fusion=each)["result"]) for each in ("none", fusion))
    distance = float(np.max(np.abs(fused - apart)))
    if not distance <= TOLERANCE * (float(np.max(np.abs(apart))) + TOLERANCE):
        raise fusebench.Error(f"the results differ by {distance:g}")
    apart_ms, fused_ms = least_ms(workload, "none", fusion)
    return apart_ms, fused_ms


def main() -> int:
    options = parse_options()
    seeds = range(options.first, options.first + options.count)
    texts = {str(seed): chain_text(seed, 1e6 * options.megabytes) for seed in seeds}
    if options.list:
        print("\n".join(texts.values()))
        return 0
    times = measure_each(texts, lambda text: measure(text, options.fusion))
    print(f"{'gain':>6} {'none ms':>9} {'fused ms':>9}  chain")
    for seed, (apart, fused) in sorted(times.items(), key=lambda item: item[1][0] / item[1][1]):
        print(f"{apart / fused:6.2f} {apart:9.2f} {fused:9.2f}  {seed}")
    return 0 if len(times) == len(texts) else 1


if __name__ == "__main__":
    sys.exit(main())
