"""Expressions in our language, each with its NumPy counterpart. A lone text is the same in both."""

import math

import numpy as np

generator = np.random.default_rng(1)


def floats(*shape):
    return generator.uniform(-2, 2, shape).astype(np.float32)


def around_edges(bins, low, high):
    edges = np.linspace(low, high, bins + 1).astype(np.float32)
    return np.concatenate([edges, np.nextafter(edges, -np.inf), np.nextafter(edges, np.inf)])


# Round edges and others, with bins of many and of few steps of f32.
RANGES = [(64, -4, 4), (12, 10, 40), (1000, -0.3, 7.1), (3000, 15.7, 15.9), (50, 1000, 1000.01)]

INPUTS = {
    "v": floats(37),
    "a": floats(19, 37),
    "b": floats(37, 21),
    "c": floats(19, 1),
    "s": floats(37, 37),
    "t": floats(3, 19, 37),
    "u": floats(3, 37, 21),
    "d": floats(19, 37).astype(np.float64),
    "images": floats(2, 4, 9, 18),
    "filters": floats(6, 4, 3, 3),
    "n": generator.integers(-9, 9, (19, 37), np.int32),
    "bytes": generator.integers(0, 256, (19, 37), np.uint8),
    "tenths": np.append(np.arange(-12, 25) / 10, [np.nan, np.inf, -np.inf]),
    "near_edges": np.concatenate([around_edges(*bins_and_ends) for bins_and_ends in RANGES]),
    "picks": generator.integers(0, 19, (5, 4), np.int32),
    # Both zeros, NaNs of both signs with payloads, denormals and infinities.
    "odd": generator.choice(
        np.array(
            [0, 1 << 31, 0x7FC00001, 0xFFC00002, 0x7FFFFFFF, 1, 0x80000001, 0x7F800000, 0xFF800000], np.uint32
        ),
        (3, 150),
    ).view(np.float32),
}


def softmax(x, axis=-1):
    weights = np.exp(x - x.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


def conv(x, filters, stride=1, padding=0, dilation=1, groups=1):
    spatial = tuple(range(2, x.ndim))
    x = np.pad(x, [(0, 0)] * 2 + [(padding, padding)] * len(spatial))
    reach = [(extent - 1) * dilation + 1 for extent in filters.shape[2:]]
    steps = [slice(None, None, step) for step in (stride, dilation) for _ in spatial]
    windows = np.lib.stride_tricks.sliding_window_view(x, reach, spatial)[(..., *steps)]
    taps = [1, *range(x.ndim, windows.ndim)]
    parts = zip(np.split(windows, groups, 1), np.split(filters, groups), strict=True)
    return np.concatenate(
        [np.moveaxis(np.tensordot(w, f, (taps, [1, *spatial])), -1, 1) for w, f in parts], 1
    )


def order(keys, axis=-1):
    return np.argsort(keys, axis, kind="stable")


HELPERS = {"order": order, "softmax": softmax, "conv": conv, "erf": np.vectorize(math.erf)}

GROUPS = {
    "broadcasting": [
        "a + v",
        "a * c - v",
        "c * v",
        "t / (a * a + 1)",
        ("where(c > 0, a, v)", "np.where(c > 0, a, v)"),
        ("v[:, newaxis] * v", "v[:, None] * v"),
        ("broadcast_to(c, [2, 19, 5])", "np.broadcast_to(c, (2, 19, 5))"),
        ("map(a, c, |p, q| p - q)", "a - c"),
    ],
    "slices": [
        "a[1:-1, 2:]",
        "a[::2, 1::3]",
        "a[::-1, 30:3:-4]",
        "a[3]",
        "a[:, -1]",
        "v[-2]",
        "t[..., 5]",
        "t[1, ..., :4]",
        "v[50:]",
        "v[-90:90]",
        "v[9:2]",
        "a[1:][1:][:, ::2][:, ::2]",
        "a[picks]",
        "a[1:-1, 1:-1] + a[2:, 1:-1] + a[:-2, 1:-1] + a[1:-1, 2:] + a[1:-1, :-2]",
        ("take(t, picks, axis: 2)", "np.take(t, picks, 2)"),
    ],
    "shapes": [
        ("reshape(t, [-1, 37])", "t.reshape(-1, 37)"),
        ("reshape(a * 2, [37, 19]) + 1", "(a * 2).reshape(37, 19) + 1"),
        ("reshape(transpose(a), [-1])", "a.T.reshape(-1)"),
        ("transpose(t)", "t.T"),
        ("transpose(t, [0, 2, 1]) * 2", "t.transpose(0, 2, 1) * 2"),
        ("flip(a)", "np.flip(a)"),
        ("flip(t, axis: [0, -1])", "np.flip(t, (0, -1))"),
        ("concat(a, s, a * 2)", "np.concatenate([a, s, a * 2])"),
        ("concat(a, c, a[:, :0], axis: 1)", "np.concatenate([a, c], 1)"),
        ("stack(a, -a, a * a, axis: -1)", "np.stack([a, -a, a * a], -1)"),
        ("pad(a, 2)", "np.pad(a, 2)"),
        ("pad(a, [0, 1], [2, 0], edge: fill(7))", "np.pad(a, [(0, 2), (1, 0)], constant_values=7)"),
        ("pad(a, 3, edge: clamp)", "np.pad(a, 3, 'edge')"),
        ("pad(v, 50, edge: wrap)", "np.tile(v, 5)[24:161]"),
        ("pad(a, 4, edge: mirror)", "np.pad(a, 4, 'reflect')"),
        ("pad(a, 1, edge: mirror)", "np.pad(a, 1, 'reflect')"),
        ("pad(v, [36], [2], edge: wrap)", "np.pad(v, (36, 2), 'wrap')"),
        ("pad(v, [36], [37], edge: mirror)", "np.pad(v, (36, 37), 'reflect')"),
        ("pad(v, 36, edge: mirror)", "np.pad(v, 36, 'reflect')"),
    ],
    "reductions": [
        ("sum(t, axis: [0, 2])", "t.sum((0, 2))"),
        ("sum(t, axis: [1, 2], keepdims: true)", "t.sum((1, 2), keepdims=True)"),
        ("max(t, axis: -2)", "t.max(-2)"),
        ("min(a, keepdims: true)", "a.min(keepdims=True)"),
        ("a - mean(a, axis: 1, keepdims: true)", "a - a.mean(1, keepdims=True)"),
        ("mean(bytes)", "bytes.mean()"),
        ("mean(d, axis: 0)", "d.mean(0)"),
        ("argmax(n, axis: 1)", "n.argmax(1)"),
        ("argmin(n, axis: 0)", "n.argmin(0)"),
        ("argmax(t)", "t.argmax()"),
        ("argmin(bytes, axis: 1, keepdims: true)", "bytes.argmin(1)[:, None]"),
        ("any(n > 7, axis: 0)", "(n > 7).any(0)"),
        ("all(n > -9, axis: 1)", "(n > -9).all(1)"),
        ("any(n > 9)", "(n > 9).any()"),
        ("softmax(t)", "softmax(t)"),
        ("log_softmax(a, axis: 0)", "np.log(softmax(a, 0))"),
    ],
    "scans": [
        ("cumsum(a)", "a.cumsum(1)"),
        ("cumsum(t, axis: 1)", "t.cumsum(1)"),
        ("cumsum(cumsum(bytes, axis: 0), axis: 1)", "bytes.cumsum(0).cumsum(1)"),
        ("scan(t, -inf, max, axis: 0)", "np.maximum.accumulate(t, 0)"),
        ("cumsum(a[:, :3], axis: 0)", "a[:, :3].cumsum(0)"),
    ],
    "functions": [
        ("sign(a)", "np.sign(a)"),
        ("sign(n)", "np.sign(n)"),
        ("relu(a)", "np.maximum(a, 0)"),
        ("relu(v + nan)", "np.maximum(v + np.nan, 0)"),
        ("leaky_relu(a, 0.1)", "np.where(a > 0, a, 0.1 * a)"),
        ("elu(a)", "np.where(a > 0, a, np.expm1(a))"),
        ("sigmoid(a * 30)", "1 / (1 + np.exp(-a * 30))"),
        ("silu(d)", "d / (1 + np.exp(-d))"),
        ("softplus(a * 60)", "np.logaddexp(0, a * 60)"),
        ("gelu(a)", "a * (1 + erf(a / np.sqrt(2))) / 2"),
        ("gelu_tanh(d)", "d * (1 + np.tanh(np.sqrt(2 / np.pi) * (d + 0.044715 * d**3))) / 2"),
        ("log1p(abs(a) * 1e-9) * 1e9", "np.log1p(abs(a) * 1e-9) * 1e9"),
        ("expm1(a * 1e-9) * 1e9", "np.expm1(a * 1e-9) * 1e9"),
        ("d * pi", "d * np.pi"),
    ],
    "updates": [
        ("var x = a; x[3] = v; x", "a[3] = v; a"),
        ("var x = a; x[1:-1, ::2] = 0; x", "a[1:-1, ::2] = 0; a"),
        ("var x = a; x[:, 5:9] += c; x", "a[:, 5:9] += c; a"),
        ("var x = a; x[2, 3] = 9; x + a", "x = a.copy(); x[2, 3] = 9; x + a"),
        ("var x = v * 2; x[1:] = x[:-1]; x", "x = v * 2; x[1:] = x[:-1].copy(); x"),
        ("var x = v * 2; x[::-1] = x; x", "v[::-1] * 2"),
        ("var x = a; for i in 1..19 { x[i] += x[i - 1] }; x", "a.cumsum(0)"),
        (
            "var x = a; for j in 1..37 { x[:, j] = max(x[:, j], x[:, j - 1]) }; x",
            "np.maximum.accumulate(a, 1)",
        ),
        (
            "var x = v; for _ in 0..2 { x[1:-1] = x[2:] - x[:-2] }; x",
            "v[1:-1] = v[2:] - v[:-2]; v[1:-1] = v[2:] - v[:-2]; v",
        ),
    ],
    "scatters": [
        ("scatter(v, picks, a[:5, :4], |old, new| old + new)", "np.add.at(v, picks, a[:5, :4]); v"),
        ("scatter(a, picks, v, |old, new| old + new)", "np.add.at(a, picks, v); a"),
        ("scatter(a, picks[0], a[:4], max)", "np.maximum.at(a, picks[0], a[:4].copy()); a"),
        ("scatter(n, picks, 3, |old, new| old * new)", "np.multiply.at(n, picks, 3); n"),
        ("scatter(d, zip(picks, picks * 2), 1, min)", "np.minimum.at(d, (picks, picks * 2), 1); d"),
        (
            "scatter(v, n, a, |old, new| old - new, outside: skip)",
            "np.subtract.at(v, n[n >= 0], a[n >= 0]); v",
        ),
        ("var x = v; x[picks] = a[:5, :4]; x", "v[picks] = a[:5, :4]; v"),
        ("var x = a; x[picks] += 1; x", "a[picks] += 1; a"),
        ("var x = t; x[2, picks[0]] = v; x", "t[2, picks[0]] = v; t"),
        ("var x = a; x[picks, picks[0]] *= 2; x", "a[picks, picks[0]] *= 2; a"),
        "t[1, picks]",
    ],
    "histograms": [
        ("bincount(bytes, 256)", "np.bincount(bytes.ravel(), minlength=256)"),
        ("bincount(bytes, 300, weights: d)", "np.bincount(bytes.ravel(), d.ravel(), 300)"),
        ("bincount(n, 5, outside: skip)", "np.bincount(n[n >= 0])[:5]"),
        ("histogram(a, 10, -1, 1.5)", "np.histogram(a, 10, (-1, 1.5))[0]"),
        ("histogram(a, 7, min(a), max(a), weights: d)", "np.histogram(a, 7, weights=d)[0]"),
        ("histogram(n, 4, -6, 6, weights: n)", "np.histogram(n, 4, (-6, 6), weights=n)[0]"),
        ("histogram(n, 3, 2, 2)", "np.histogram(n, 3, (2, 2))[0]"),
        ("histogram(tenths, 30, -0.9, 2.1)", "np.histogram(tenths, 30, (-0.9, 2.1))[0]"),
        ("histogram(f32(tenths), 30, -0.9, 2.1)", "np.histogram(np.float32(tenths), 30, (-0.9, 2.1))[0]"),
        *(
            (f"histogram(near_edges, {n}, {lo}, {hi})", f"np.histogram(near_edges, {n}, ({lo}, {hi}))[0]")
            for n, lo, hi in RANGES
        ),
    ],
    "products": [
        "a @ b",
        "a @ v",
        "v @ b",
        "v @ v",
        "t @ u",
        "t @ b",
        "a @ u",
        ("transpose(a) @ a", "a.T @ a"),
        ("a @ transpose(s)", "a @ s.T"),
        ("transpose(b) @ transpose(a)", "b.T @ a.T"),
        ("transpose(a @ b) + 1", "(a @ b).T + 1"),
        ("transpose(t @ u, [2, 0, 1])", "(t @ u).transpose(2, 0, 1)"),
        ("d @ transpose(d)", "d @ d.T"),
        ("n @ transpose(n)", "n @ n.T"),
        ("relu((a * 2) @ exp(b) + c)", "np.maximum((a * 2) @ np.exp(b) + c, 0)"),
        ("sum(t[..., newaxis] * u[:, newaxis], axis: 2)", "t @ u"),
        ("softmax(a @ s) @ b", "softmax(a @ s) @ b"),
        ("softmax(t @ u / 4) @ transpose(u, [0, 2, 1])", "softmax(t @ u / 4) @ u.transpose(0, 2, 1)"),
    ],
    "sorts": [
        ("sort(a)", "np.sort(a)"),
        ("sort(t, axis: 1, descending: true)", "-np.sort(-t, 1)"),
        ("sort(bytes)", "np.sort(bytes)"),
        ("argsort(n)", "order(n)"),
        ("argsort(n > 0, axis: 0, descending: true)", "order(n <= 0, 0)"),
        ("argsort(zip(n / 4, d))", "np.lexsort((d, np.trunc(n / 4)))"),
        ("sort(a, |p| floor(p))", "np.take_along_axis(a, order(np.floor(a)), 1)"),
        ("top_k(n, 3).1", "order(-n)[:, :3]"),
        ("top_k(a, 2, axis: 0).0", "-np.sort(-a, 0)[:2]"),
        ("sort(select(v, |p| p > 0))", "np.sort(v[v > 0])"),
    ],
    "einsum": [
        *(
            (f'einsum("{formula}", {arrays})', f"np.einsum('{formula}', {arrays})")
            for formula, arrays in [
                ("ij,jk", "a, b"),
                ("bij,bjk->kbi", "t, u"),
                ("bij,cij->bc", "t, t"),
                ("...j,jk->...k", "t, b"),
                ("ii->i", "s"),
                ("ii", "s"),
                ("ij->j", "a"),
                ("i,j->ij", "v, v"),
                ("ij,jk,kl->il", "d[:, :19], d[:, :19], d"),
            ]
        )
    ],
    "convolutions": [
        "conv(images, filters)",
        ("conv(images, filters, padding: 1)", "conv(images, filters, padding=1)"),
        ("conv(images, filters, stride: 2, padding: 2, dilation: 2)", "conv(images, filters, 2, 2, 2)"),
        ("conv(images, filters[:, :2], groups: 2)", "conv(images, filters[:, :2], groups=2)"),
        ("conv(images, filters[:4, :1], groups: 4)", "conv(images, filters[:4, :1], groups=4)"),
        *(
            (
                f"conv(transpose(images, [0, 2, 3, 1]), transpose({weights}, [2, 3, 1, 0]), "
                f"padding: 1, groups: {groups}, channels_last: true)",
                f"conv(images, {weights}, padding=1, groups={groups}).transpose(0, 2, 3, 1)",
            )
            for weights, groups in [("filters", 1), ("filters[:, :2]", 2)]
        ),
        "conv(images[:, :, 0], filters[:, :, 0])",
        (
            "conv(images[newaxis], reshape(filters, [6, 2, 2, 3, 3]))",
            "conv(images[None], filters.reshape(6, 2, 2, 3, 3))",
        ),
    ],
}
