"""stand_ins.py PROGRAM ARGUMENT...: what the manual's commands meet in place of the real programs.

A stand-in makes the work small or, where it would build, install or need another machine, checks the
arguments. It runs in the scratch checkout. None opens a connection.
"""

import itertools
import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

from manual import BUILD, FUSEBENCH, ROOT

LARGEST_PARAM = 256
REMOTE = Path("remote")


def require(condition, problem):
    if not condition:
        sys.exit(f"{sys.argv[1]}: {problem}")


def become(*command):
    os.execv(command[0], command)


def shrink_params(word):
    name, _, values = word.partition("=")
    if not re.fullmatch(r"[\w.]+=[\d.e,]+", word):
        return word
    small = [v if float(v) <= LARGEST_PARAM else str(i + 1) for i, v in enumerate(values.split(","))]
    return f"{name}={','.join(small)}"


def fusebench(command, *arguments):
    if command == "bench":
        words = [word for before, word in pairwise(("", *arguments)) if "--device" not in (before, word)]
        arguments = [*map(shrink_params, words), "--device", "reference", "--budget", "0"]
    if command in ("bench", "run") and "--preset" not in arguments:
        arguments = ["--preset", "test", *arguments]
    become(FUSEBENCH, command, *arguments)


def meson(command, *arguments):
    require(command in ("setup", "configure", "install"), f"no stand-in knows `{command}`")
    folder = Path(arguments[1] if arguments[0] == "-C" else arguments[0])
    # On a folder that is configured already, `meson setup` ignores its options.
    require(folder.exists() != (command == "setup"), f"`{command}` has no effect on {folder}")
    folder.mkdir(exist_ok=True)
    declared = re.findall(r"^option\('(\w+)'", (ROOT / "meson_options.txt").read_text(), re.MULTILINE)
    for word in arguments:
        is_known = word in ("-C", "--prefix") or word.removeprefix("-D").split("=")[0] in declared
        require(is_known or not word.startswith("-"), f"there is no option {word}")


def pkg_config(*arguments):
    require(arguments == ("--cflags", "--libs", "fusebench"), "only the library's flags are known")
    library = BUILD / "packaging"
    print(f"-I{ROOT}/fusion/include -I{ROOT}/backends/include -L{library} -Wl,-rpath,{library} -lfusebench")


def sbatch(*arguments):
    """Runs the job at once, and of an array only the first task."""
    job = next(arguments[i:] for i, word in enumerate(arguments) if not word.startswith("-"))
    subprocess.run(job, env=os.environ | {"SLURM_ARRAY_TASK_ID": "1"}, stdout=sys.stderr, check=True)
    print(1)


def scp(_recursive, folder, _machine):
    shutil.copytree(folder, REMOTE / Path(folder).name)


def ssh(_machine, *command):
    os.chdir(REMOTE)
    become(*command)


def bundle(folder):
    Path(folder, "bin").mkdir(parents=True)
    shutil.copy("scripts/gpu-check", Path(folder, "bin"))


def peers(*arguments):
    sys.path[:0] = str(ROOT), str(ROOT / "python")
    from peers.options import parse_options

    sys.argv[1:] = arguments
    shutil.copy(next(ROOT.glob("results/*-peers.json")), parse_options().output)


def pip(command, target):
    offered = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    require(
        command == "install" and target in [f".[{extra}]" for extra in offered], f"cannot install {target}"
    )


def gpu_kernels(*arguments):
    sys.path.insert(0, str(ROOT / "scripts"))
    from gpu_kernels.__main__ import parse_options

    sys.argv[1:] = [*arguments, "--fusebench", str(FUSEBENCH)]
    parse_options()


def check_options(program, arguments, more_options=()):
    """For any other script or test program of the project's. `more_options` are files that declare some."""
    if program.startswith("build/"):
        real = BUILD / program.removeprefix("build/")
        known = subprocess.run([real, "--help"], capture_output=True, text=True, check=True).stdout
    else:
        known = "".join((ROOT / path).read_text() for path in (program, *more_options))
    # What follows `--` is for another program.
    for word in itertools.takewhile(lambda word: word != "--", arguments):
        name = word.split("=")[0]
        require(
            not word.startswith("-") or re.search(rf"{re.escape(name)}\b", known),
            f"there is no option {name}",
        )


def check_sweep(program, arguments):
    check_options(f"scripts/cliff_sweep/{program}", arguments, ["scripts/cliff_sweep/sweeps.py"])


PROGRAMS = {
    "fusebench": fusebench,
    "meson": meson,
    "pip": pip,
    "pkg-config": pkg_config,
    "sbatch": sbatch,
    "scp": scp,
    "ssh": ssh,
}
SCRIPTS = {
    "build/harness/fusebench": fusebench,
    "scripts/bundle": bundle,
    "scripts/chains": lambda *arguments: check_sweep("against_none.py", arguments),
    "scripts/cliffs": lambda *arguments: check_sweep("__main__.py", arguments),
    "scripts/export-programs": lambda *arguments: check_options("peers/programs/export.py", arguments),
    "scripts/gpu-check": lambda *arguments: become(ROOT / "scripts/gpu-check", *arguments, "--help"),
    "scripts/gpu-kernels": gpu_kernels,
    "scripts/operations": lambda *arguments: check_options("peers/operations.py", arguments),
    "scripts/peers": peers,
    "scripts/programs": lambda *arguments: check_options("peers/programs/__main__.py", arguments),
    "scripts/kernel-counts": lambda *arguments: check_options("peers/kernel_counts/__main__.py", arguments),
    "scripts/slurm": lambda *arguments: become(ROOT / "scripts/slurm", *arguments),
}

if __name__ == "__main__":
    program, *arguments = sys.argv[1:]
    if stand_in := (PROGRAMS | SCRIPTS).get(program):
        stand_in(*arguments)
    else:
        check_options(program, arguments)
