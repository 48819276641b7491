"""The command line of scripts/cliffs: checks and times the chosen cases, and lists the worst first."""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import fusebench
from cliff_sweep.cases import Case, all_cases
from cliff_sweep.sweeps import least_ms, measure_each, parse_with_common_options

CHECKED_BYTES = 20_000
YARDSTICK = Case("map", "a * 3 + 1", "f32", (4096,))


@dataclass(frozen=True)
class Timing:
    ms: float
    moved_bytes: int

    @property
    def gbs(self) -> float:
        return self.moved_bytes / self.ms / 1e6


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/cliffs",
        description="Times generated programs, and lists them by their share of a plain map's rate.",
        epilog="Exit status: 0 every case ran and was right; 1 one did not; 2 bad usage.",
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="REGEX", help="only the cases whose names match one, as sum/f32/Nx3/")
    add("--sample", type=int, metavar="COUNT", help="only so many of those, drawn at random")
    add("--seed", type=int, default=0, help="for that draw")
    add("--through", choices=["python", "command"], default="python", help="what runs the timed program")
    add("--no-check", action="store_true", help="do not compare a small run with the interpreter")
    options = parse_with_common_options(parser, megabytes=128)
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be at least 1")
    try:
        patterns = [re.compile(pattern) for pattern in options.patterns or [""]]
    except re.error as error:
        parser.error(f"'{error.pattern!s}' is no regular expression: {error}")
    options.cases = [case for case in all_cases() if any(each.search(case.name) for each in patterns)]
    if not options.cases:
        parser.error("no case has such a name; --list alone prints them all")
    if options.sample and options.sample < len(options.cases):
        options.cases = random.Random(options.seed).sample(options.cases, options.sample)
    return options


def ms_of_command(text: str, fusion: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        program, results = Path(folder, "case.fuse"), Path(folder, "results.json")
        program.write_text(text)
        command = ["-m", "fusebench", "run", program, f"--fusion={fusion}", f"--json={results}"]
        done = subprocess.run(
            [sys.executable, *map(str, command)], capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise fusebench.Error(done.stderr.strip() or f"fusebench ended with status {done.returncode}")
        return float(json.loads(results.read_text())["cases"][0]["median_ms"])


def measure(case: Case, options: argparse.Namespace) -> Timing:
    """The bytes are those of the input and the result, once each."""
    if not options.no_check:
        fusebench.Workload(case.text(case.rows(CHECKED_BYTES))).check(fusion=options.fusion)
    rows = case.rows(1e6 * options.megabytes)
    workload = fusebench.Workload(case.text(rows))
    moved_bytes = case.input_bytes(rows) + workload.run(fusion=options.fusion)["result"].nbytes
    if options.through == "command":
        return Timing(ms_of_command(case.text(rows), options.fusion), moved_bytes)
    return Timing(least_ms(workload, options.fusion)[0], moved_bytes)


def main() -> int:
    options = parse_options()
    if options.list:
        print("\n".join(case.text(case.rows(1e6 * options.megabytes)) for case in options.cases))
        return 0
    try:
        limit = measure(YARDSTICK, options).gbs
    except fusebench.Error as error:
        print(f"scripts/cliffs: {error}", file=sys.stderr)
        return 1
    timings = measure_each({case.name: case for case in options.cases}, lambda case: measure(case, options))
    print(f"A plain map moves {limit:.1f} GB/s.\n{'share':>6} {'GB/s':>7} {'ms':>9}  case")
    for name, timing in sorted(timings.items(), key=lambda item: item[1].gbs):
        print(f"{timing.gbs / limit:6.2f} {timing.gbs:7.1f} {timing.ms:9.2f}  {name}")
    return 0 if len(timings) == len(options.cases) else 1


if __name__ == "__main__":
    sys.exit(main())
