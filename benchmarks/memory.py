"""The peak memory of a piece of work, in a process of its own."""

import subprocess
import sys

import pytest


def peak_mebibytes(statement):
    """The most that Python held while it imported pinochle and ran the statement."""
    if sys.platform != "linux":
        pytest.skip("the peak is read from /proc")
    code = f"import sys, pinochle; {statement}; sys.stderr.write(open('/proc/self/status').read())"
    run = subprocess.run(
        [sys.executable, "-c", code], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    return int(run.stderr.partition(b"VmHWM:")[2].split()[0]) / 1024
