"""Whole processes, timed and weighed from outside."""

import json
import os
import subprocess
import sys
from typing import NamedTuple

KIPFAST = [sys.executable, "-m", "kipfast"]
PUBMED_PARSER = [
    sys.executable,
    "-c",
    "import sys, pubmed_parser\n"
    "for path in sys.argv[1:]: sum(1 for _ in pubmed_parser.parse_medline_xml(path))",
]

# A process inherits its parent's peak memory as its own, so a small one starts it.
_LAUNCHER = """
import json, os, resource, subprocess, sys, time
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(sys.argv[1])])
started = time.perf_counter()
subprocess.run(sys.argv[2:], check=True, stdout=subprocess.DEVNULL)
seconds, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([seconds, used.ru_utime + used.ru_stime, peak / 1e6]))
"""


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    """Of the largest single process."""


def measure(*line, cores=1):
    launch = [sys.executable, "-S", "-c", _LAUNCHER, str(cores), *map(os.fspath, line)]
    return Usage(*json.loads(subprocess.run(launch, check=True, stdout=subprocess.PIPE).stdout))
