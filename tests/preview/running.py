"""`pnp watch` as a process of its own, and a real browser to look at it."""

import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
PATIENCE = 60
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
_OFFLINE = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


class Watch:
    def __init__(self, process):
        self.process = process
        self.url, self.port = re.search(r"http://\S+:(\d+)/", process.stdout.readline()).group(0, 1)
        self._version = ""

    def get(self, path, host=None):
        """The status, headers and body."""
        with closing(HTTPConnection("127.0.0.1", int(self.port), timeout=PATIENCE)) as connection:
            connection.request("GET", path, headers={} if host is None else {"Host": host})
            reply = connection.getresponse()
            return reply.status, reply.headers, reply.read()

    def next_state(self):
        for _ in range(4):
            state = json.loads(self.get(f"/state?after={self._version}")[2])
            self._version = state["version"] if state else self._version
            if state and "kit" in state:
                return state
        raise TimeoutError("The preview did not change.")

    def stop(self):
        """Presses Ctrl+C. Gives the exit status and all that was printed."""
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        printed = self.process.communicate(timeout=PATIENCE)[0]
        return self.process.returncode, printed


@contextmanager
def watching(path, *options):
    # A test run in the background inherits a deaf Ctrl+C.
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from generator.cli import main; main()"
    )
    command = [sys.executable, "-c", start, "watch", str(path), "--no-open", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([*command, *options], cwd=REPOSITORY, **pipes) as process:
        try:
            yield Watch(process)
        finally:
            process.kill()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE.split())
