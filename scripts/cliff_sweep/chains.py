"""Random programs of a few everyday steps, in which a strategy can do worse than no fusion at all.

Every step keeps its values near 1, so that two plans' results can be compared.
"""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

# The axes after the first, which takes the rest of the size.
INNER_AXES = [
    (3,),
    (10,),
    (64,),
    (200,),
    (1001,),
    (4096,),
    (50_000,),
    (48, 64),
    (301, 3),
    (3, 1000),
    (129, 130),
]
SHORTEST_CUT_AXIS = 8
DEEPEST_PRODUCT = 200


@dataclass(frozen=True)
class Array:
    text: str
    shape: tuple[int, ...]
    statements: tuple[str, ...] = ()  # That must come before the text.

    def resized(self, text: str, axis: int, extent: int) -> "Array":
        return Array(text, (*self.shape[:axis], extent, *self.shape[axis + 1 :]))


# A step makes an expression of an array, for one of its axes; None if it does not suit that.
Step = Callable[[random.Random, Array, int], Array | None]


def pointwise(draw: random.Random, a: Array, _axis: int) -> Array:
    form = draw.choice(
        ["{0} * 0.9 + 0.1", "tanh({0})", "max({0}, 0.2)", "{0} * sigmoid({0})", "where({0} > 0.5, {0}, 0.5)"]
    )
    return Array(form.format(a.text), a.shape)


def normalise(draw: random.Random, a: Array, axis: int) -> Array:
    form = draw.choice(
        [
            "{0} - mean({0}, {1})",
            "{0} * rsqrt(mean({0} * {0}, {1}) + 0.1)",
            "exp({0} - max({0}, {1}))",
            "{0} / (1 + max(abs({0})))",
        ]
    )
    return Array(form.format(a.text, f"axis: {axis}, keepdims: true"), a.shape)


def blur(draw: random.Random, a: Array, axis: int) -> Array:
    reach, rank = draw.choice([1, 1, 2]), len(a.shape)
    places = [
        ", ".join(str(offset if own == moved else 0) for own in range(rank))
        for moved in sorted({axis, draw.randrange(rank)})
        for offset in range(-reach, reach + 1)
    ]
    total = " + ".join(f"w[{place}]" for place in dict.fromkeys(places))
    edge = draw.choice(["clamp", "wrap", "mirror", "fill(0.0)", "keep"])
    return Array(f"stencil({a.text}, edge: {edge}, |w| ({total}) * {1 / len(places):.2f})", a.shape)


def iterate(draw: random.Random, a: Array, axis: int) -> Array:
    """Some rounds of a blur, which may also need the round before the last, as a wave does."""
    now, before = f"{a.text}_now", f"{a.text}_before"
    step = blur(draw, Array(now, a.shape), axis).text
    body = draw.choice(
        [
            f"{now} = {step}",
            f"{now} = {step} * 0.9 + {a.text} * 0.1",
            f"let next = ({step} + {before}) / 2; {before} = {now}; {now} = next",
        ]
    )
    loop = f"for _ in 0..{draw.choice([3, 8, 20])} {{ {body} }}"
    return Array(now, a.shape, statements=(f"var {now} = {a.text}", f"var {before} = {a.text}", loop))


def cut(draw: random.Random, a: Array, axis: int) -> Array | None:
    extent = a.shape[axis]
    form, left = draw.choice(
        [
            ("{0}[{1}1:] - {0}[{1}:-1]", extent - 1),
            ("{0}[{1}2:-1]", extent - 3),
            ("({0}[{1}:-1:2] + {0}[{1}1::2]) / 2", extent // 2),
        ]
    )
    return a.resized(form.format(a.text, ":, " * axis), axis, left) if extent >= SHORTEST_CUT_AXIS else None


def extend(draw: random.Random, a: Array, axis: int) -> Array:
    widths = [int(own == axis) for own in range(len(a.shape))]
    if draw.random() < 0.5:
        return a.resized(f"pad({a.text}, {widths}, {widths})", axis, a.shape[axis] + 2)
    return a.resized(
        f"concat({a.text}, {a.text}[{':, ' * axis}:2] * 2, axis: {axis})", axis, a.shape[axis] + 2
    )


def reorder(draw: random.Random, a: Array, axis: int) -> Array:
    extent, order = a.shape[axis], draw.sample(range(len(a.shape)), len(a.shape))
    return draw.choice(
        [
            Array(f"flip({a.text}, axis: {axis})", a.shape),
            Array(
                f"take({a.text}, new([{extent}], |i| i32(i64(i) * 7919 % {extent})), axis: {axis})", a.shape
            ),
            Array(f"transpose({a.text}, {order})", tuple(a.shape[own] for own in order)),
        ]
    )


def accumulate(_draw: random.Random, a: Array, axis: int) -> Array:
    return Array(f"cumsum({a.text}, axis: {axis}) / {a.shape[axis]}", a.shape)


def project(_draw: random.Random, a: Array, _axis: int) -> Array | None:
    depth = a.shape[-1]
    weights = f"keep(new([{depth}, {depth}], |i, j| random(i, j) / {depth}))"
    return Array(f"{a.text} @ {weights}", a.shape) if depth <= DEEPEST_PRODUCT else None


STEPS: list[Step] = [
    pointwise,
    pointwise,
    normalise,
    normalise,
    blur,
    blur,
    iterate,
    cut,
    extend,
    reorder,
    accumulate,
    project,
]


def chain_text(seed: int, input_bytes: float) -> str:
    draw = random.Random(seed)
    inner = draw.choice(INNER_AXES)
    arrays = [Array("a0", (max(SHORTEST_CUT_AXIS, int(input_bytes / 4 / math.prod(inner))), *inner))]
    indices = "ijk"[: 1 + len(inner)]
    default = f"|{', '.join(indices)}| random({' + 131 * '.join(indices[1:])}, i)"
    lines = [f"# Chain {seed}", f"input a0: f32{list(arrays[0].shape)} = {default}"]
    length = draw.randint(3, 7)
    while len(arrays) <= length:
        last = arrays[-1]
        made = draw.choice(STEPS)(draw, last, draw.randrange(len(last.shape)))
        if made is None:
            continue
        alike = [array.text for array in arrays if array.shape == made.shape]
        residual = f" + {draw.choice(alike)} / 2" if alike and draw.random() < 0.25 else ""
        arrays.append(Array(f"a{len(arrays)}", made.shape))
        lines += [*made.statements, f"let {arrays[-1].text} = {made.text}{residual}"]
    axis = draw.randrange(len(indices))
    ending = draw.choice(["{0}", "{0}", "mean({0})", f"mean({{0}}, axis: {axis})"])
    return "\n".join([*lines, f"output result = {ending.format(arrays[-1].text)}\n"])
