"""Ctrl-C, sent to the whole process group as a terminal does, during work that would take hours."""

import os
import signal
import time
import unittest
from pathlib import Path

from support import Case

ENDLESS = "param k = 1e15\\nvar x = new([64], |i| f32(i))\\nfor i in 0..i64(k) { x = sin(x) }\\noutput x"
SCRIPT = """
    import signal, time
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
    endless = fusebench.Workload("{endless}")
    {before}
    try:
        print("started")
        {work}
    except KeyboardInterrupt:
        print("interrupted", [name for name in os.listdir(os.environ["TMPDIR"]) if "pocl" not in name])
    {after}
"""
USABLE = (
    """print([bool(fusebench.Workload(AFFINE).run([1], device=d)["y"] == 3) for d in (None, "reference")])"""
)


def group_members(group):
    """The command lines of the living processes in a process group."""
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getpgid(int(process.name)) == group and (command := (process / "cmdline").read_text()):
                yield command.split("\0")
        except OSError:
            continue


class Interrupts(Case):
    def interrupt(self, work, before="", after=USABLE, is_due=None, send=os.killpg, **environment):
        self.temporary = self.new_folder()
        script = SCRIPT.format(endless=ENDLESS, before=before, work=work, after=after)
        process = self.start_python(script, TMPDIR=str(self.temporary), **environment)
        self.assertEqual(process.stdout.readline(), "started\n")
        while is_due and not is_due(process):
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        time.sleep(0 if is_due else 0.5)
        send(process.pid, signal.SIGINT)
        return process

    def assert_recovers(self, process, printed="[True, True]\n"):
        self.assert_ends_with(process, "interrupted []\n" + printed)
        self.assertEqual((list(self.temporary.iterdir()), list(group_members(process.pid))), ([], []))

    def test_a_run(self):
        warm = "endless.using(params={'k': 3}).run(fusion='none')"
        self.assert_recovers(self.interrupt("endless.run(fusion='none')", before=warm))

    def test_the_interpreter(self):
        self.assert_recovers(self.interrupt("endless.check(device='reference')"))

    def test_a_strategy(self):
        self.assert_recovers(self.interrupt("endless.run(fusion=lambda _: time.sleep(1e6))"))

    def test_a_search_saves_no_plan(self):
        cache = self.new_folder()
        before = "harris = fusebench.load('harris', preset='test', device='opencl', search_seconds=1e6)"
        work = "harris.run(fusion='search')"
        process = self.interrupt(work, before, is_due=self.is_compiling, FUSEBENCH_CACHE_DIR=str(cache))
        self.assert_recovers(process)
        self.assertEqual(list(cache.glob("plans/*")), [])

    def is_compiling(self, _):
        return any(self.temporary.glob("*pocl*/*/*/program.bc"))

    def test_a_compile(self):
        work = "softmax.run(); time.sleep(1e6)"
        process = self.interrupt(
            work,
            before="softmax = fusebench.load('softmax', preset='test', device='opencl')",
            after="print(softmax.check())",
            is_due=self.is_compiling,
            FUSEBENCH_CACHE_DIR=str(self.new_folder()),
        )
        self.assert_recovers(process, "None\n")

    def test_an_exit_within_a_compile_is_silent_and_leaves_nothing(self):
        # A busy machine lets the compile go on for a while after the package's last step.
        slow_exit = (
            "import atexit, ctypes; atexit._run_exitfuncs(); libc = ctypes.CDLL(None); "
            "libc.__cxa_atexit(libc.usleep, ctypes.c_void_p(500_000), None)"
        )
        process = self.interrupt(
            "endless.run()",
            before="endless.explain()",
            after=slow_exit,
            is_due=self.is_compiling,
            FUSEBENCH_CACHE_DIR=str(self.new_folder()),
        )
        self.assert_recovers(process, "")

    def test_a_program_keeps_its_signal_handlers(self):
        script = """
            import signal
            signal.signal(signal.SIGUSR1, lambda *_: print("handled"))
            fusebench.Workload(AFFINE).run()
            signal.raise_signal(signal.SIGUSR1)
        """
        # Without a handler of its own to install, PoCL leaves LLVM's until the first compile.
        for at_start in "10":
            cache = str(self.new_folder())
            process = self.start_python(script, POCL_SIGFPE_HANDLER=at_start, FUSEBENCH_CACHE_DIR=cache)
            self.assert_ends_with(process, "handled\n")

    def test_a_kernel_does_not_hold_up_the_exit(self):
        before = "endless.explain(); assert endless.plan()['loops']"
        process = self.interrupt("endless.run()", before=before, after="")
        self.assert_recovers(process, "")

    def test_uncaught(self):
        catch_nothing = "KeyboardInterrupt = ()"
        process = self.interrupt("endless.run(fusion='none')", before=catch_nothing, after="")
        self.assertTrue(process.stdout.read().endswith("KeyboardInterrupt\n"))
        self.assertEqual((process.wait(), list(self.temporary.iterdir())), (-signal.SIGINT, []))

    def test_a_sweep(self):
        def has_worker(process):
            return any("worker" in command for command in group_members(process.pid))

        # A notebook may signal Python alone.
        for send in (os.killpg, os.kill):
            folder = self.new_folder()
            work = f"endless.sweep(output='{folder}/results.json')"
            self.assert_recovers(self.interrupt(work, is_due=has_worker, send=send))
            self.assertEqual(list(folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
