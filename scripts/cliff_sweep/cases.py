"""The sweep's programs: each operation at each of its shapes, axes and element types.

All do little arithmetic for each byte, so that the time to stream their inputs and outputs is a fair limit.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

TYPE_BYTES = {"f32": 4, "f64": 8, "bf16": 2, "i32": 4, "u8": 1}
FLOATS = ("f32", "f64", "bf16")

# The axes after the first, which takes the rest of the size: short, awkward and round ones.
ROWS = [(length,) for length in (2, 3, 4, 5, 10, 16, 17, 33, 100, 1000, 4096, 100_003)]
VOLUMES = [(3, 3), (4, 4), (7, 7), (1001, 3), (3, 1001), (64, 64), (129, 65)]
SQUARES = [(side, side) for side in (2, 3, 4, 6, 8)]

# `{T}` stands for the element type, and `{axis}` for each axis in turn.
ALONG_AN_AXIS = {
    "sum": "sum(a, axis: {axis})",
    "max": "max(a, axis: {axis})",
    "argmax": "argmax(a, axis: {axis})",
    "centre": "{T}(a - mean(a, axis: {axis}, keepdims: true))",
    "norm": "{T}(a * rsqrt(sum(a * a, axis: {axis}, keepdims: true)))",
    "cumsum": "cumsum(a, axis: {axis})",
    "flip": "flip(a, axis: {axis})",
    "concat": "concat({T}(a + 1), {T}(a * 3), axis: {axis})",
    "stack": "stack({T}(a + 1), {T}(a * 3), axis: {axis} + 1)",
    "step": "a[{before}::2]",
    "difference": "{T}(a[{before}1:] - a[{before}:-1])",
    "softmax": "{T}(softmax(a / 16, axis: {axis}))",
    "take": "take(a, keep(new([size(a, {axis})], |i| size(a, {axis}) - 1 - i)), axis: {axis})",
    "repeat": "take(a, new([2 * size(a, {axis})], |i| i / 2), axis: {axis})",
    "head": "a[{before}:size(a, {axis}) / 2]",
    "first": "a[{before}0] + 0 * a[{before}1]",
    "any": "any(a > 126, axis: {axis})",
    "weigh": "sum(f32(a) * f32(a), axis: {axis})",
    "roll": "stencil(a, edge: wrap, |w| w[{neighbour}])",
}
WHOLE = {
    "map": "{T}(a * 3 + 1)",
    "total": "sum(a)",
    "bias": "{T}(a + a[0])",
    "pad": "pad(a, 1)",
    "transpose": "transpose(a)",
    "cast": "f32(a) / 255",
    "mask": "a > 64",
    "blend": "{T}(where(a > 64, a, a[0]))",
    "reflect": "pad(a, 1, edge: mirror)",
    "project": "a @ keep(new([size(a, -1), 3], |i, j| {T}(i + j)))",
    "select": "select(a, |v| v < 64)",
}
OF_SQUARES = {"matmul": "a @ a", "matvec": 'einsum("nij,nj->ni", a, a[:, 0])'}
ONLY_FOR_FLOATS = {"centre", "norm", "softmax", "project", *OF_SQUARES}


@dataclass(frozen=True)
class Case:
    operation: str
    expression: str
    type: str
    inner: tuple[int, ...]
    axis: int | None = None

    @property
    def name(self) -> str:
        along = "" if self.axis is None else f"/axis{self.axis}"
        return f"{self.operation}/{self.type}/{'x'.join(map(str, ('N', *self.inner)))}{along}"

    def rows(self, input_bytes: float) -> int:
        """Odd, so that no count of lanes divides it."""
        return max(3, int(input_bytes / TYPE_BYTES[self.type] / math.prod(self.inner)) | 1)

    def input_bytes(self, rows: int) -> int:
        return rows * math.prod(self.inner) * TYPE_BYTES[self.type]

    def text(self, rows: int) -> str:
        indices = "ijk"[: 1 + len(self.inner)]
        axis = self.axis or 0
        result = self.expression.format(
            T=self.type,
            axis=axis,
            before=":, " * axis,
            neighbour=", ".join("-1" if own == axis else "0" for own in range(len(indices))),
        )
        return (
            f"# {self.name}\n"
            f"param n = {rows}\n"
            f"input a: {self.type}[n, {', '.join(map(str, self.inner))}] = "
            f"|{', '.join(indices)}| 1 + i32(127.0 * random({' + '.join(indices[1:])}, i))\n"
            f"output result = {result}\n"
        )


def all_cases() -> Iterator[Case]:
    for element in TYPE_BYTES:
        for operation, expression in {**ALONG_AN_AXIS, **WHOLE, **OF_SQUARES}.items():
            if operation in ONLY_FOR_FLOATS and element not in FLOATS:
                continue
            for inner in SQUARES if operation in OF_SQUARES else ROWS + VOLUMES:
                for axis in range(1 + len(inner)) if operation in ALONG_AN_AXIS else [None]:
                    yield Case(operation, expression, element, inner, axis)
