"""fusebench with default options, through libfusebench."""

import ctypes
import re
from contextlib import ExitStack
from ctypes import POINTER, byref, c_bool, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p
from itertools import count, takewhile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from peers.common import Job, Json, PeersError
from peers.contestants import Program

# In the order of FbScalar.
DTYPES = ("bool", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8")
# FbOptions of all zeros gives the defaults, so only a bound on its size matters here.
DEFAULT_OPTIONS = ctypes.create_string_buffer(1024)


class FbError(ctypes.Structure):
    _fields_ = (("status", c_int), ("line", c_int), ("column", c_int), ("message", c_char_p))


class FbArray(ctypes.Structure):
    _fields_ = (("type", c_int), ("rank", c_int), ("shape", c_int64 * 6), ("data", c_void_p))


class FbParam(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("type", c_int), ("integer", c_int64), ("real", c_double))


class FbOutputInfo(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("type", c_int), ("rank", c_int), ("tolerance", c_double))


class Fusebench:
    def __init__(self, library: str, device: str) -> None:
        self._library = ctypes.CDLL(library)
        self._device = self._new("fb_device_open", device.encode())
        self._loaded = ExitStack()

    def _call(self, name: str, *arguments: Any, returns: Any = c_bool) -> Any:
        function = getattr(self._library, name)
        function.restype = returns
        error = POINTER(FbError)()
        result = function(*arguments, byref(error))
        if not result:
            message = error.contents.message.decode(errors="replace")
            self._library.fb_error_free(error)
            raise PeersError(message)
        return result

    def _new(self, name: str, *arguments: Any) -> c_void_p:
        return c_void_p(self._call(name, *arguments, returns=c_void_p))

    def _items(self, name: str, instance: c_void_p, kind: Any) -> list[Any]:
        function = getattr(self._library, name)
        function.restype = POINTER(kind)
        return [item.contents for item in takewhile(bool, (function(instance, c_size_t(i)) for i in count()))]

    def _translate(
        self, owner: ExitStack, path: Path, text: str, preset: str | None, params: Json
    ) -> tuple[c_void_p, c_void_p]:
        source = text.encode()
        workload = self._new("fb_workload_load_string", bytes(path), source, c_size_t(len(source)))
        owner.callback(self._library.fb_workload_free, workload)
        self._call("fb_workload_use_preset", workload, preset.encode() if preset else None)
        for name, value in params.items():
            self._call("fb_workload_set_param", workload, name.encode(), str(value).encode())
        instance = self._new("fb_instance_new", workload, self._device)
        owner.callback(self._library.fb_instance_free, instance)
        executable = self._new("fb_executable_new", instance, DEFAULT_OPTIONS)
        owner.callback(self._library.fb_executable_free, executable)
        self._call("fb_executable_run", executable, None)
        return instance, executable

    def _read(self, executable: c_void_p, index: int) -> NDArray[Any]:
        array = FbArray()
        self._call("fb_executable_read_output", executable, c_size_t(index), byref(array))
        result = np.empty(array.shape[: array.rank], DTYPES[array.type])
        ctypes.memmove(result.ctypes.data, array.data, result.nbytes)
        ctypes.CDLL(None).free(c_void_p(array.data))
        return result

    def _save(self, executable: c_void_p, indices: dict[str, int], folder: Path) -> int:
        folder.mkdir()
        total = 0
        for name, index in indices.items():
            array = self._read(executable, index)
            np.save(folder / f"{name}.npy", array)
            total += array.nbytes
        return total

    def export(self, path: Path, preset: str | None, params: Json, folder: Path) -> tuple[Program, Job]:
        """Translates a workload, and saves its inputs and outputs for the peers."""
        self.unload()
        text = path.read_text()
        inputs = re.findall(r"^input\s+(\w+)", text, re.MULTILINE)
        instance, executable = self._translate(self._loaded, path, text, preset, params)
        outputs = self._items("fb_instance_output", instance, FbOutputInfo)
        tolerances = {output.name.decode(): output.tolerance for output in outputs}
        io_bytes = self._save(executable, {name: i for i, name in enumerate(tolerances)}, folder / "outputs")

        # Only outputs can be read, so a copy of the workload outputs its inputs too.
        with ExitStack() as owner:
            echo = text + "".join(f"\noutput given_{name} = {name}" for name in inputs)
            _, echoing = self._translate(owner, path, echo, preset, params)
            indices = {name: len(outputs) + i for i, name in enumerate(inputs)}
            io_bytes += self._save(echoing, indices, folder / "inputs")

        values = {
            param.name.decode(): param.real if DTYPES[param.type] == "f8" else param.integer
            for param in self._items("fb_instance_param", instance, FbParam)
        }
        program = Program(
            run=lambda: self._call("fb_executable_run", executable, None),
            outputs=lambda: [self._read(executable, i) for i in range(len(outputs))],
        )
        return program, Job(path.stem, values, str(folder), inputs, tolerances, io_bytes)

    def unload(self) -> None:
        self._loaded.close()
