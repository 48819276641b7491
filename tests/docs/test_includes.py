#!/usr/bin/env python3
"""Includes point one way, in the order of the table of folders in docs/architecture.md."""

import re
import unittest

from manual import ROOT, code_spans, sources


def folders_in_order():
    table = (
        (ROOT / "docs/architecture.md").read_text(encoding="utf-8").split("| Folder |")[1].split("\n\n")[0]
    )
    return [ROOT / name for row in table.splitlines()[2:] for name in code_spans(row.split("|")[1])]


def included_by(path):
    """The project's own headers. Generated ones and the system's are in none of these places."""
    for name in re.findall(
        r'^\s*#\s*include\s*["<](.+?)[">]', path.read_text(encoding="utf-8"), re.MULTILINE
    ):
        places = (path.parent, ROOT, ROOT / "fusion/include", ROOT / "backends/include")
        yield from {(place / name).resolve() for place in places if (place / name).exists()}


class Includes(unittest.TestCase):
    def test_they_point_up_the_table(self):
        order = folders_in_order()
        files = sources("backends", "fusion", "harness")
        self.assertEqual({path.parent for path in files}, set(order))
        pairs = [(path, header) for path in files for header in included_by(path)]
        self.assertGreater(len(pairs), len(files))
        backwards = [
            f"{path.relative_to(ROOT)} includes {header.relative_to(ROOT)}"
            for path, header in pairs
            if header.parent not in order[: order.index(path.parent) + 1]
        ]
        self.assertEqual(backwards, [])


if __name__ == "__main__":
    unittest.main()
