"""The manual's pages, taken apart into prose and fenced blocks."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FUSEBENCH_BUILD", ROOT / "build"))
FUSEBENCH = BUILD / "harness" / "fusebench"

SOURCE_SUFFIXES = (".c", ".h", ".cpp", ".cl", ".cuh")
FENCE = re.compile(r"^[ >]*(```+|~~~+)(.*)\n((?s:.*?))^[ >]*\1 *$", re.MULTILINE)


@dataclass
class Block:
    line: int
    language: str
    text: str
    file: str | None  # The file that the prose since the last block named last.


def code_spans(prose):
    return [" ".join(span.replace("\\|", "|").split()) for span in re.findall(r"`([^`]+)`", prose)]


class Page:
    def __init__(self, path, text=None):
        self.path = path
        text = path.read_text(encoding="utf-8") if text is None else text
        self.prose = FENCE.sub("", text)
        assert "```" not in self.prose, f"{path} has a fence that is not closed"
        self.blocks = []
        end = 0
        for fence in FENCE.finditer(text):
            spans = code_spans(text[end : fence.start()])
            files = [span for span in spans if re.fullmatch(r"[\w/-]+\.(fuse|json|c|py)", span)]
            line = text.count("\n", 0, fence.start()) + 1
            self.blocks.append(Block(line, fence[2].strip(), fence[3], files[-1] if files else None))
            end = fence.end()


def pages():
    return [Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]]


def sources(*folders):
    return [
        path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in SOURCE_SUFFIXES
    ]
