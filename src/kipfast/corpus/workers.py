"""A job's files spread over processes of this machine."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing import get_context
from typing import TYPE_CHECKING

from kipfast.corpus.mirror import MirrorFile
from kipfast.corpus.parts import Job, Outcome

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Report = Callable[[Outcome], None]

_ATTEMPTS = 3
_job: Job | None = None  # set in each worker


def _exit_when_closed(lifeline: "Connection") -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(1)


def _start_worker(lifeline: "Connection") -> None:
    """A worker must not outlive the run, even a killed one, since the folder's lock does not."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_closed, args=[lifeline], daemon=True).start()


def _work(file: MirrorFile, job: Job | None) -> Outcome:
    """The job, with its glossary, is sent only with a worker's first file."""
    global _job
    _job = job or _job
    assert _job is not None
    return _job(file)


def run_locally(job: Job, files: Sequence[MirrorFile], workers: int, report: Report) -> None:
    """Each worker has a pool to itself, so that its death costs only the file that it had."""
    workers = min(workers, len(files))
    if workers <= 1:
        for file in files:
            report(job(file))
        return
    context = get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    # With the largest first, no worker is left with a long file when the others have finished.
    waiting = deque((file, 1) for file in sorted(files, key=lambda file: -file.size))
    running: dict[Future[Outcome], tuple[ProcessPoolExecutor, MirrorFile, int]] = {}
    pools: list[ProcessPoolExecutor] = []

    def start_next(pool: ProcessPoolExecutor | None) -> None:
        file, attempt = waiting.popleft()
        future = None
        if pool:
            with suppress(BrokenProcessPool):
                future = pool.submit(_work, file, None)
        if not (pool and future):
            pool = ProcessPoolExecutor(1, context, _start_worker, (lifeline,))
            pools.append(pool)
            future = pool.submit(_work, file, job)
        running[future] = pool, file, attempt

    try:
        for _ in range(workers):
            start_next(None)
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                pool, file, attempt = running.pop(future)
                if not isinstance(future.exception(), BrokenProcessPool):
                    report(future.result())
                elif attempt < _ATTEMPTS:
                    waiting.append((file, attempt + 1))
                else:
                    remedy = "if memory is short, use fewer workers"
                    report(Outcome(file, problem=f"{file.path}: its worker kept dying; {remedy}"))
                if waiting:
                    start_next(pool)
    finally:
        held.close()
        for pool in pools:
            pool.shutdown()
        lifeline.close()
