"""Loading workloads, and running them on NumPy arrays."""

import ctypes
import importlib.util
import json
import mmap
import os
import unittest
from unittest import mock

import numpy as np
from numpy.testing import assert_array_equal
from support import AFFINE, LARGE, Case, floats, resident_bytes

import fusebench
from fusebench import Workload
from fusebench._library import c, libc


def copier(element, rank=1):
    extents = ", ".join("abc"[:rank])
    params = "".join(f"param {name} = 1\n" for name in "abc"[:rank])
    return Workload(f"{params}input x: {element}[{extents}]\noutput y = {element}(x + x)\noutput x\n")


class Loading(Case):
    def test_a_suite_workload(self):
        triad = fusebench.load("triad", preset="test", params={"scale": np.float32(0.5)})
        self.assertEqual((triad.inputs, triad.outputs, triad.presets[0]), (("b", "c"), ("a",), "test"))
        self.assertEqual(triad.params, {"n": 2999, "scale": 0.5})
        self.assertEqual(triad.using(params={"n": 1e3}).params, {"n": 1000, "scale": 0.5})
        self.assertEqual(triad.params["n"], 2999)

    def test_a_file_as_windows_saves_it(self):
        path = self.new_folder() / "größe 1.fuse"
        path.write_bytes(AFFINE.replace("\n", "\r\n").encode("utf-8-sig"))
        assert_array_equal(fusebench.load(path).run()["y"], 2 * np.arange(8) + 1)

    def test_stablehlo(self):
        text = """module @m {
          func.func public @main(%arg0: tensor<f32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
            %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<2xf32>
            %1 = stablehlo.add %0, %arg1 : tensor<2xf32>
            return %1 : tensor<2xf32>
          }
        }"""
        workload = Workload(text, "shift.mlir")
        for shift in (1, np.float32(2), np.array(3, ">f4")):
            assert_array_equal(workload.run(shift, [1, 2])["result0"], [shift + 1, shift + 2])
        results = workload.sweep(1, [1, 2], device="reference", budget=0)
        self.assertEqual({(r["workload"], r["status"]) for r in results}, {("shift", "ok")})

    def test_errors(self):
        affine, x = Workload(AFFINE), floats(8)
        for kind, message, call in [
            (fusebench.FileError, "no such file, folder or workload", lambda: fusebench.load("gone")),
            (fusebench.UsageError, "stands for", lambda: fusebench.load("stencils")),
            (fusebench.UsageError, "NUL", lambda: fusebench.load("triad\0")),
            (fusebench.UsageError, "no preset `big`", lambda: affine.using(preset="big")),
            (fusebench.UsageError, "must be an integer", lambda: affine.using(params={"n": 1.5})),
            (TypeError, "presett", lambda: affine.using(presett="test")),
            (fusebench.UsageError, "no input `z`", lambda: affine.run(z=x)),
            (fusebench.UsageError, "given twice", lambda: affine.run(x, x=x)),
            (fusebench.UsageError, "not 2", lambda: affine.run(x, x)),
            (fusebench.UsageError, "holds float64", lambda: affine.run(np.zeros(8))),
            (fusebench.UsageError, "masked", lambda: affine.run(np.ma.array(x))),
            (fusebench.UsageError, "7 axes", lambda: affine.run(floats(*[1] * 7))),
            (fusebench.UsageError, "numbers fit", lambda: copier("u8").run([1, 256])),
            (fusebench.WorkloadError, "rank-2", lambda: affine.run(floats(2, 4))),
            (fusebench.WorkloadError, "`n`", lambda: affine.using(params={"n": 3}).run(x)),
            (fusebench.UsageError, "cannot be 'best'", lambda: affine.run(fusion="best")),
            (fusebench.UsageError, "not 3", lambda: affine.run(fusion=3)),
            (fusebench.UsageError, "cannot be 'yes'", lambda: affine.run(reuse="yes")),
            (fusebench.PlanError, "groups", lambda: affine.run(fusion={})),
            (fusebench.NoDeviceError, "no device opencl:99", lambda: affine.run(device="opencl:99")),
        ]:
            with self.subTest(message), self.assertRaisesRegex(kind, message):
                call()

    def test_an_error_has_its_place(self):
        with self.assertRaisesRegex(fusebench.WorkloadError, "^mine.fuse:2:12") as raised:
            Workload("\noutput y = )", "mine.fuse")
        self.assertEqual((raised.exception.line, raised.exception.column), (2, 12))


class Arrays(Case):
    def assert_copies(self, workload, x):
        for device in (None, "reference"):
            outputs = workload.run(x, device=device)
            assert_array_equal(outputs["y"], x + x)
            assert_array_equal(outputs["x"], x)
            self.assertEqual(outputs["y"].dtype.name, x.dtype.name)
            self.assertFalse(np.shares_memory(outputs["x"], x))

    def test_layouts(self):
        workload, x = copier("f32", 2), floats(6, 10)
        unaligned = np.frombuffer(b"\0" + x[:3, :5].tobytes(), np.float32, offset=1).reshape(3, 5)
        for name, view in {
            "dense": floats(3, 5),
            "strided": x[::2, ::2],
            "reversed": x[2::-1, 4::-1],
            "Fortran": np.asfortranarray(x[:3, :5]),
            "broadcast": np.broadcast_to(x[0, :5], (3, 5)),
            "big-endian": x[:3, :5].astype(">f4"),
            "off a vector's boundary": x.ravel()[1:16].reshape(3, 5),
            "unaligned and read-only": unaligned,
            "empty": floats(0, 5),
        }.items():
            with self.subTest(name):
                self.assert_copies(workload, view)

    def test_types(self):
        for element, dtype in {
            "f16": np.float16,
            "f64": np.float64,
            "u8": np.uint8,
            "i64": np.longlong,
        }.items():
            with self.subTest(element):
                self.assert_copies(copier(element), np.arange(5, dtype=dtype))

    @unittest.skipUnless(importlib.util.find_spec("ml_dtypes"), "ml_dtypes is not installed")
    def test_bf16(self):
        self.assert_copies(
            copier("bf16"), floats(9).astype(importlib.import_module("ml_dtypes").bfloat16)[::2]
        )

    def test_lone_numbers_and_lists(self):
        text = "input k: f32[1]\ninput on: bool[2]\noutput y = k[0] * f32(sum(on))\n"
        for k in (1.5, np.float32(1.5), np.array(1.5, np.float32)):
            y = Workload(text).run(k, [True, True])["y"]
            self.assertEqual((y, y.shape, y.dtype), (3, (), np.float32))

    def test_an_array_that_ends_at_unmapped_memory(self):
        """A stencil loads whole lines, counted from the array's start."""
        memory = np.frombuffer(mmap.mmap(-1, 2 * mmap.PAGESIZE), np.float32)
        half = len(memory) // 2
        self.assertEqual(libc.mprotect(ctypes.c_void_p(memory[half:].ctypes.data), mmap.PAGESIZE, 0), 0)
        x = memory[half - 996 : half]
        x[:] = floats(996)
        text = "input x: f32[996]\noutput y = map(x[0:992], |v, i| v + x[i + 1])\n"
        assert_array_equal(Workload(text).run(x)["y"], x[:992] + x[1:993])


class Repeating(Case):
    def test_other_arrays_need_no_new_plan(self):
        text = (
            "input x: i32[2]\ninput tens: i32[2] = |i| 10 * x[i]\ninput w: i32[2]\noutput y = x + tens + w\n"
        )
        workload = Workload(text).bind(w=[100, 200])
        with mock.patch.object(c, "fb_executable_new", wraps=c.fb_executable_new) as plan:
            x = np.int32([0, 1])
            for _ in range(3):
                x += 1
                assert_array_equal(workload.run(x)["y"], 11 * x + [100, 200])
                assert_array_equal(workload.run(x[::-1])["y"], 11 * x[::-1] + [100, 200])
        self.assertEqual(plan.call_count, 1)

    def test_a_cpu_copies_neither_inputs_nor_outputs(self):
        """With copies, the device would hold two more arrays."""
        x, workload = np.ones(64 * LARGE, np.float32), Workload(AFFINE, device="opencl")
        workload.run(x[:4])
        before = resident_bytes()
        for _ in range(3):
            self.assertEqual(workload.run(x)["y"][-1], 3)
        y = workload.run(x)["y"]
        self.assertLess(resident_bytes() - before, 1.7 * y.nbytes)

    def test_outputs_are_the_callers_own(self):
        workload = Workload(
            "param n = 1\ninput x: f32[n]\nlet d = x + x\noutput y = d\noutput z = d\noutput w = -x\n"
        )
        x = floats(LARGE)
        first = workload.run(x)
        second = workload.run(2 * x)
        first["z"][:] = second["w"][:] = 0
        assert_array_equal(first["y"], 2 * x)
        assert_array_equal(first["w"], -x)
        assert_array_equal(second["z"], 4 * x)

    def test_an_updated_input_stays_as_it_was(self):
        x = floats(LARGE)
        workload = Workload("param n = 1\ninput x: f32[n]\nvar u = x\nu[0:2] = u[2:4]\noutput u\n")
        assert_array_equal(workload.run(x)["u"][:2], x[2:4])
        assert_array_equal(x, floats(LARGE))

    def test_a_run_after_a_fault(self):
        workload = Workload("input x: i32[2]\noutput y = 6 / x\n")
        with self.assertRaisesRegex(fusebench.WorkloadError, "division by zero"):
            workload.run([1, 0])
        assert_array_equal(workload.run([2, 3])["y"], [3, 2])


class Plans(Case):
    def test_explain_and_a_plan_given_back(self):
        softmax = fusebench.load("softmax", preset="test")
        self.assertIn("in 1 kernel", softmax.explain())
        self.assertIn("digraph", softmax.explain(format="dot"))
        self.assertIn("in 5 kernels", softmax.explain(fusion=softmax.plan(fusion="none")))
        self.assertIn("on the gpu schedule", softmax.using(schedule="gpu").explain())

    def test_an_edited_plan_file_is_read_again(self):
        softmax, path = fusebench.load("softmax", preset="test"), self.new_folder() / "plan"
        for fusion, kernels in {"none": "5 kernels", "auto": "1 kernel"}.items():
            path.write_text(json.dumps(softmax.plan(fusion=fusion)))
            self.assertIn(kernels, softmax.explain(fusion=path))

    def test_a_plugin(self):
        self.assertIn("in 1 kernel", Workload(AFFINE).explain(fusion=os.environ["THRIFTY_PLUGIN"]))


class LargeArrays(Case):
    def test_a_scan_whose_segments_totals_are_cut_into_segments_too(self):
        x = np.random.default_rng(1).integers(-99, 99, (1_100_001, 5), np.int32)
        scan = Workload("input x: i32[1100001, 5]\noutput y = cumsum(x, axis: 0)\n")
        self.assertEqual(len(scan.plan(x)["graph"]["operations"]), 5)
        assert_array_equal(scan.run(x)["y"], x.cumsum(0))


class Checks(Case):
    def test_it_uses_each_calls_arrays(self):
        workload = Workload(AFFINE)
        for seed in range(2):
            self.assertIsNone(workload.check(floats(8, seed=seed)))

    def test_wrong_outputs(self):
        """Bound arrays must not change, and a device that has copied one shows why."""
        x = floats(9)[1:]
        workload = Workload(AFFINE).bind(x=x)
        workload.check()
        x += 1
        with self.assertRaisesRegex(fusebench.CheckError, "output y differs from the reference interpreter"):
            workload.check()

    def test_with_a_stage(self):
        fusebench.load("equalize", preset="test").check((floats(37, 83, 3) * 255).astype(np.uint8))


if __name__ == "__main__":
    unittest.main()
