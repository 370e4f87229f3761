"""Runs a worker in a process of its own, and ends it when one step takes too long or too much.

The worker appends a line of JSON to a log as it begins each step, so the log says what it was
doing however it ends. This guards against accidents. It is no sandbox.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Any

import psutil

from searchtutor.grading.messages import Job

START = "start"  # the step before the first that a worker logs
POLL = 0.1  # seconds between looks at the worker
ENVIRONMENT = {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Run:
    events: list[dict[str, Any]]  # all that the worker logged
    step: str | None = None  # that it was stopped at; None if it finished
    cause: str = ""  # "time", "memory" or "exit"
    seconds: float = 0  # on the clock, from its first logged step until it was stopped


def supervise(job: Job, folder: Path, megabytes: int, cancelled: Event) -> Run:
    """Run the worker on a job, with `folder` as its working directory and its files beside it."""
    orders, log = folder.with_name("job.pickle"), folder.with_name("log.jsonl")
    orders.write_bytes(pickle.dumps(job))
    log.touch()
    # -P keeps a student's own random.py, say, from standing in for the real one.
    command = [sys.executable, "-P", "-m", "searchtutor.grading.worker", str(orders), str(log)]
    nowhere = subprocess.DEVNULL
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | ENVIRONMENT, start_new_session=True,
        stdin=nowhere, stdout=nowhere, stderr=nowhere,
    ) as worker:  # fmt: skip
        try:
            return _watch(worker, log, megabytes, cancelled)
        finally:
            _end(worker)


def _watch(worker: subprocess.Popen[bytes], log: Path, megabytes: int, cancelled: Event) -> Run:
    events: list[dict[str, Any]] = []
    steps: list[dict[str, Any]] = [{"step": START, "seconds": 60, "memory": 0}]
    began, cpu_then, unfinished = [time.monotonic()], 0.0, b""
    with log.open("rb") as file:
        while not cancelled.wait(POLL):
            ended = worker.poll() is not None
            cpu, memory = _usage(worker)
            *lines, unfinished = (unfinished + file.read()).split(b"\n")
            for event in map(json.loads, lines):
                events.append(event)
                if "done" in event:
                    return Run(events)
                if "step" in event:
                    steps.append(event)
                    began.append(time.monotonic())
                    cpu_then = cpu
            step, now = steps[-1], time.monotonic()
            seconds = now - min(began[1:], default=now)
            if ended:
                return Run(events, step["step"], "exit", seconds)
            if memory > megabytes * 10**6:
                return Run(events, _greediest(steps[1:] or steps, memory), "memory", seconds)
            # The limit is on CPU time, so that a busy machine costs no marks. The clock is there
            # for code that sleeps or waits.
            if max(cpu - cpu_then, (now - began[-1]) / 3) > step["seconds"]:
                return Run(events, step["step"], "time", seconds)
    raise InterruptedError


def _greediest(steps: list[dict[str, Any]], memory: int) -> str:
    """The step that took the most memory, which need not be the one that took the last byte."""
    after = [step["memory"] for step in steps[1:]] + [memory]
    taken = {step["step"]: end - step["memory"] for step, end in zip(steps, after, strict=True)}
    return str(max(taken, key=taken.__getitem__))


def _family(worker: subprocess.Popen[bytes]) -> list[psutil.Process]:
    if worker.returncode is None:  # or else its id may be another process's by now
        with suppress(psutil.Error):
            process = psutil.Process(worker.pid)
            return [process, *process.children(recursive=True)]
    return []


def _usage(worker: subprocess.Popen[bytes]) -> tuple[float, int]:
    """Seconds of CPU and bytes of memory, of the worker and all that it has started."""
    cpu, memory = 0.0, 0
    for process in _family(worker):
        with suppress(psutil.Error):
            cpu += sum(process.cpu_times()[:2])
            memory += process.memory_info().rss
    return cpu, memory


def _end(worker: subprocess.Popen[bytes]) -> None:
    for process in _family(worker):
        with suppress(psutil.Error):
            process.kill()
    if sys.platform != "win32":  # the worker's group also holds what it left in the background
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)
