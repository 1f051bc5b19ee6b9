"""`pinochle serve` as users run it: in a process of its own, on loopback."""

import contextlib
import re
import subprocess
import sys


class Served:
    def __init__(self, data, *flags):
        self._command = [
            sys.executable,
            "-m",
            "pinochle",
            "serve",
            "--no-browser",
            "--data",
            str(data),
            *flags,
        ]
        self.port = 0
        self.start()

    def start(self):
        """Start it, or start it again on the same port."""
        command = [*self._command, "--port", str(self.port)]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
        )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.process.stderr.read()
            self.printed += line
        self.link, self.origin, self.port = re.search(r"((http://[^/]+:(\d+))/\S*)", self.printed).groups()

    def kill(self):
        """End it with no warning, and return what it wrote on standard error."""
        self.process.kill()
        return self.process.communicate()[1]


@contextlib.contextmanager
def serving(data, *flags):
    server = Served(data, *flags)
    try:
        yield server
    finally:
        complaints = server.kill()
    assert "Traceback" not in complaints, complaints
