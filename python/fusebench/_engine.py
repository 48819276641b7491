"""The threads that call the C library: one for each device, and one that loads workloads.

The library wants a device and its objects on one thread at a time, and Python sees Ctrl-C only between calls.
So a caller hands its work to the device's thread and waits in Python. Interrupted, it stops waiting at once,
and the work ends as soon as the library can end it. Objects too are freed on that thread.
"""

import atexit
import ctypes
import os
import signal
import threading
import warnings
import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any, NoReturn, TypeVar

from ._library import attempt, c, encode, libc
from .errors import DeviceError

T = TypeVar("T")
# Calling a reply gives the work's result, or raises its exception.
Reply = Callable[[], Any]

REFERENCE = "reference"
# A signal that the system hands to another thread does not end a wait.
SIGNAL_POLL_SECONDS = 0.1
_POLLS_BEFORE_WARNING = 50
_STILL_BUSY = "waiting for an interrupted compile or kernel, which the driver cannot stop; ending Python does"
_REST_SECONDS = 2


def _reply_of(work: Callable[[], Any]) -> Reply:
    try:
        result = work()
    except BaseException as exception:
        return partial(_raise, [exception])
    return lambda: result


def _raise(box: list[BaseException]) -> None:
    """Keeps no reference to the exception, whose traceback would otherwise hold arrays in a cycle."""
    raise box.pop()


class _Job:
    """Work for an engine, and the two-way talk with the thread that waits for it."""

    def __init__(self, work: Callable[[], Any]) -> None:
        self.work = work
        self.interrupted = ctypes.c_int(0)
        self.to_caller: SimpleQueue[tuple[bool, Reply]] = SimpleQueue()  # True with the last message.
        self.to_engine: SimpleQueue[Reply] = SimpleQueue()


class Engine:
    """A thread that does jobs in turn."""

    def __init__(self, device_id: str | None) -> None:
        self._device_id = device_id
        self._device: int | None = None
        self._queue: SimpleQueue[_Job | Callable[[], object]] = SimpleQueue()
        self._job: _Job | None = None
        self._borrower: int | None = None  # The thread in `on_caller`.
        self._process = os.getpid()
        self._thread = threading.Thread(target=self._serve, name=f"fusebench {device_id}", daemon=True)
        self._thread.start()

    def call(self, work: Callable[[], T]) -> T:
        """Does `work` on the engine's thread, and waits for it."""
        if self._process != os.getpid():
            raise DeviceError("fusebench cannot go on in a forked process; start processes with 'spawn'")
        if threading.get_ident() in (self._thread.ident, self._borrower):
            return work()
        job = _Job(work)
        try:
            self._queue.put(job)
            reply = self._wait_for(job)
        except BaseException:
            job.interrupted.value = 1
            job.to_engine.put(partial(_raise, [CancelledError()]))
            raise
        result: T = reply()
        return result

    def on_caller(self, work: Callable[[], T]) -> T:
        """From within a job, does `work` on the waiting thread, where Ctrl-C and a debugger reach."""
        job = self._job
        if job is None or threading.current_thread() is not self._thread:
            return work()
        if job.interrupted.value:
            raise CancelledError
        job.to_caller.put((False, work))
        result: T = job.to_engine.get()()
        return result

    def post(self, work: Callable[[], object]) -> None:
        """Does `work` later. This is safe even from within the garbage collector."""
        self._queue.put(work)

    def device(self) -> int | None:
        """Opens the device, if this is its first job. None stands for the reference interpreter."""
        if self._device is None and self._device_id != REFERENCE:
            self._device = attempt(c.fb_device_open, self._device_id and encode(self._device_id))
        return self._device

    def comes_to_rest(self) -> bool:
        """Waits a little for what has been posted, but not for a job."""
        if self._process != os.getpid():
            return True
        done = threading.Event()
        self.post(done.set)
        return self._job is None and done.wait(_REST_SECONDS)

    def _wait_for(self, job: _Job) -> Reply:
        for poll in count():
            try:
                is_last, message = job.to_caller.get(timeout=SIGNAL_POLL_SECONDS)
            except Empty:
                if poll == _POLLS_BEFORE_WARNING and (earlier := self._job) and earlier.interrupted.value:
                    warnings.warn(_STILL_BUSY, RuntimeWarning, stacklevel=1)
                continue
            if is_last:
                break
            try:
                self._borrower = threading.get_ident()
                reply = _reply_of(message)
            finally:
                self._borrower = None
            job.to_engine.put(reply)
        return message

    def _serve(self) -> None:
        # The driver's threads and its linker inherit this, and so survive a terminal's Ctrl-C.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        while True:
            self._do(self._queue.get())

    def _do(self, job: _Job | Callable[[], object]) -> None:
        if not isinstance(job, _Job):
            job()
        elif not job.interrupted.value:
            self._job = job
            c.fb_watch_interrupt(job.interrupted)
            reply = _reply_of(job.work)
            c.fb_watch_interrupt(None)
            self._job = None
            job.to_caller.put((True, reply))


class Handle:
    """A C object, which its engine frees once nothing refers to it, and before those that it `needs`."""

    def __init__(self, engine: Engine, pointer: int, free: Callable[[int], None], *needs: object) -> None:
        self._as_parameter_ = pointer
        weakref.finalize(self, engine.post, partial(_free, free, pointer, needs)).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("a workload cannot be pickled or deeply copied; load it again where it is needed")


def _free(free: Callable[[int], None], pointer: int, _needs: object) -> None:
    free(pointer)


_engines: dict[str | None, Engine] = {}
_engines_lock = threading.Lock()


def engine_for(device: str | None) -> Engine:
    with _engines_lock:
        if device not in _engines:
            _engines[device] = Engine(device)
        return _engines[device]


def loader() -> Engine:
    """The engine for work that needs no device, so that it waits for none."""
    return engine_for("loader")


@atexit.register
def _leave() -> None:
    """Lets the process end at once and tidily, even while an interrupted compile or kernel goes on."""
    if all(engine.comes_to_rest() for engine in list(_engines.values())):
        ctypes.pythonapi.Py_AtExit(c.fb_python_remove_scratch)
    else:
        # Skips the driver's own exit handlers, which would free what that work is using.
        libc.on_exit(libc._exit, None)
        ctypes.pythonapi.Py_AtExit(c.fb_python_remove_scratch_after_exit)
