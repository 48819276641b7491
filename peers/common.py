"""What the driver and its workers both use."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
OURS = "fusebench"

Json = dict[str, Any]


class PeersError(Exception):
    """A failure whose message is meant for the user."""

    status = "error"


class WrongResultError(PeersError):
    status = "wrong"


class TooSlowError(PeersError):
    status = "timeout"


@dataclass(frozen=True)
class Job:
    """A workload at one size. `folder` holds inputs/NAME.npy, and fusebench's outputs/NAME.npy."""

    workload: str
    params: Json
    folder: str
    inputs: list[str]
    tolerances: dict[str, float]
    io_bytes: int


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def write_json(path: Path, value: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".part")
    draft.write_text(json.dumps(value, indent=1, allow_nan=False) + "\n")
    draft.replace(path)
