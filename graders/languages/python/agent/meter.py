"""On Windows, measures this process and its descendants for the grader: see windows/meter.ts.

They share a job object, which ends them all when this process ends, however that happens.
"""

from __future__ import annotations

import _thread
import ctypes
import struct
from contextlib import suppress
from io import FileIO
from os import _exit
from time import process_time

from .hints import Any

_ACCOUNTING, _PROCESS_IDS, _LIMITS = 1, 3, 9
# Caps on processes and on memory, no dialog after a crash, and a kill when the handle closes.
_LIMIT_FLAGS = 0x8 | 0x200 | 0x400 | 0x2000
_QUERY_LIMITED_INFORMATION = 0x1000
_MOST_LISTED = 1024

_LIMITS_LAYOUT = struct.Struct("2qI2NIN2I6Q4N")
_ACCOUNTING_LAYOUT = struct.Struct("4q4I")
_PROCESS_IDS_LAYOUT = struct.Struct(f"2I{_MOST_LISTED}N")
_MEMORY_LAYOUT = struct.Struct("2I8N")

_windows: Any = ctypes
_kernel = _windows.WinDLL("kernel32", use_last_error=True)
_Handle = ctypes.c_ssize_t
_THIS_PROCESS = _Handle(-1)


def start_meter(pipe_name: str) -> None:
    pipe = FileIO(pipe_name, "r+")
    most_bytes, most_processes = map(int, (pipe.read(64) or _exit(1)).split())
    job = _Handle(_kernel.CreateJobObjectW(None, None))
    memory = min(most_bytes, ctypes.c_size_t(-1).value)
    basic = (0, 0, _LIMIT_FLAGS, 0, 0, most_processes, 0, 0, 0)
    limits = _LIMITS_LAYOUT.pack(*basic, *[0] * 6, 0, memory, 0, 0)
    is_capped = _kernel.SetInformationJobObject(job, _LIMITS, limits, len(limits))
    if not (is_capped and _kernel.AssignProcessToJobObject(job, _THIS_PROCESS)):
        raise _windows.WinError(_windows.get_last_error())
    _thread.start_new_thread(_serve, (pipe, job))


def _serve(pipe: FileIO, job: _Handle) -> None:
    try:
        while pipe.write(_reading(job)) and pipe.read(64):
            pass
    finally:
        _exit(1)


def _reading(job: _Handle) -> bytes:
    while True:
        with suppress(MemoryError):
            user, system, *_, processes, _ = _query(job, _ACCOUNTING, _ACCOUNTING_LAYOUT)
            peak, resident = _memory_of(_THIS_PROCESS)
            if processes > 1:
                _, listed, *ids = _query(job, _PROCESS_IDS, _PROCESS_IDS_LAYOUT)
                resident = sum(map(_resident_in, ids[:listed]))
            cpu_ms = max((user + system) // 10_000, int(process_time() * 1000))
            # The count has this thread, and lacks each process's first.
            threads = _thread._count() - 1 + processes
            return b"%d %d %d %d %d\n" % (cpu_ms, resident, peak, processes, threads)


def _query(job: _Handle, kind: int, layout: struct.Struct) -> tuple[int, ...]:
    answer = ctypes.create_string_buffer(layout.size)
    _kernel.QueryInformationJobObject(job, kind, answer, layout.size, None)
    return layout.unpack(answer.raw)


def _resident_in(pid: int) -> int:
    """0 for a process that has just ended."""
    process = _Handle(_kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid))
    resident = _memory_of(process)[1]
    _kernel.CloseHandle(process)
    return resident


def _memory_of(process: _Handle) -> tuple[int, int]:
    """The working set at its peak, and now."""
    answer = ctypes.create_string_buffer(_MEMORY_LAYOUT.size)
    _kernel.K32GetProcessMemoryInfo(process, answer, _MEMORY_LAYOUT.size)
    _, _, peak, now, *_ = _MEMORY_LAYOUT.unpack(answer.raw)
    return peak, now
