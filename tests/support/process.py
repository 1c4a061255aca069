"""The `rummoli` command, as its own process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support.serving import Server

RUMMOLI = [sys.executable, "-m", "rummoli"]


@contextmanager
def started(*arguments, command=RUMMOLI, cwd=None, database=None, **environment):
    """Yields the process and its server, once it has said where it is."""
    if database:
        arguments = [*arguments, "--database", database]
    with subprocess.Popen(
        [*command, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=cwd,
        env=os.environ | environment,
    ) as process:
        try:
            line = process.said = process.stdout.readline()
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", line)
            assert address, line + process.stdout.read()
            while not (owner := re.search(r"#owner/(\S+)", line)):
                line = process.stdout.readline()
                assert line, process.said
                process.said += line
            yield process, Server(int(address[1]), owner=owner[1])
        finally:
            process.kill()
