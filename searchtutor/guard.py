"""Runs a judge, and so a student's code, in a thread that is stopped if it runs away.

This keeps a kernel alive through honest mistakes. It is no sandbox.
"""

import ctypes
import io
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from time import monotonic, process_time
from traceback import walk_stack
from types import FrameType
from typing import Any

import psutil

from searchtutor.verdict import Verdict

SECONDS = 8.0  # for a whole check
STALL = 2.5  # seconds of computing on one small case; one that only waits gets twice as long
MEMORY = 400_000_000  # bytes that a check may add to the process

Place = tuple[FrameType, int]  # a frame, and the line that it was on


class Stop(BaseException):
    """Raised in the judge's thread. `except Exception` does not catch it."""

    def __init__(self) -> None:
        # A bare `except:` does catch it, so arrange for the handler's first line to raise again.
        if isinstance(threading.current_thread(), Watch) and sys.gettrace() is None:
            frame: FrameType | None = sys._getframe(1)
            while frame:
                frame.f_trace = _stop_again if is_students(frame) else None
                frame = frame.f_back
            sys.settrace(lambda *_: None)


def _stop_again(frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise Stop
    return _stop_again


def is_students(frame: FrameType) -> bool:
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    ours = (
        package in ("searchlib", "searchviews", "searchtutor") or package in sys.stdlib_module_names
    )
    return not ours and "site-packages" not in frame.f_code.co_filename


class Watch(threading.Thread):
    """One run of a judge. It ends with a `result`, an `error`, or the limit that was `exceeded`."""

    def __init__(self, work: Callable[[], Verdict]) -> None:
        super().__init__(daemon=True)  # one that waits for ever, as on an empty Queue, is left
        self.work = work
        self.result: Verdict | None = None
        self.error: BaseException | None = None
        self.exceeded = ""  # "stall", "time" or "memory"
        self.places: list[Place] = []  # where it was stopped, outermost first
        self.context = Verdict("")  # the case in hand
        self.fallbacks: dict[str, Verdict] = {}  # for each limit, the verdict if it is exceeded
        self.progress: tuple[float, float] | None = None  # when the case in hand began
        self.printed = _Sink()

    def run(self) -> None:
        try:
            self.result = self.work()
        except BaseException as error:  # sys.exit() too
            self.error = error

    def supervise(self) -> None:
        process = psutil.Process()
        deadline, most = monotonic() + SECONDS, process.memory_info().rss + MEMORY
        with redirect_stdout(self.printed), redirect_stderr(self.printed), _memory_cap(process):
            self.start()
            try:
                while self.is_alive() and not self.exceeded:
                    if process.memory_info().rss > most:
                        self.exceeded = "memory"
                    elif self._stalled():
                        self.exceeded = "stall"
                    elif monotonic() > deadline:
                        self.exceeded = "time"
                    else:
                        self.join(0.01)
            finally:  # also when the student interrupts the kernel
                self._halt()

    def _stalled(self) -> bool:
        if self.progress is None:
            return False
        computing, waiting = self.progress
        return process_time() - computing > STALL or monotonic() - waiting > 2 * STALL

    def _halt(self) -> None:
        frame = sys._current_frames().get(self.ident or 0) if self.is_alive() else None
        self.places = list(walk_stack(frame))[::-1] if frame else []
        give_up = monotonic() + 0.4
        while self.is_alive() and monotonic() < give_up:
            thread = ctypes.c_ulong(self.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stop))
            self.join(0.02)


def trying(case: str, panels: dict[str, object] | None = None) -> None:
    """Name the case in hand, so that a crash or a hang is reported with it."""
    if isinstance(watch := threading.current_thread(), Watch):
        watch.context = Verdict("", case=case, panels=panels or {})
    still_going()


def still_going() -> None:
    """Tell the watchdog that the student's code has come back."""
    if isinstance(watch := threading.current_thread(), Watch):
        watch.progress = process_time(), monotonic()


def settle_for(verdict: Verdict, limits: tuple[str, ...] = ("stall", "time", "memory")) -> None:
    """Give the verdict that stands if what follows exceeds one of these limits."""
    if isinstance(watch := threading.current_thread(), Watch):
        watch.fallbacks = dict.fromkeys(limits, verdict)


class _Sink(io.TextIOBase):
    """Takes any amount of printing, and remembers only that there was some."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


@contextmanager
def _memory_cap(process: psutil.Process) -> Iterator[None]:
    """The watchdog cannot get between one huge allocation and its end, but Linux can refuse it."""
    if sys.platform != "linux":
        yield
        return
    soft, hard = process.rlimit(psutil.RLIMIT_DATA)
    cap = process.memory_info().data + 3 * MEMORY
    process.rlimit(psutil.RLIMIT_DATA, (cap if soft < 0 else min(cap, soft), hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_DATA, (soft, hard))
