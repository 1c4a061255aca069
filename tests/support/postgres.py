"""A real, throw-away PostgreSQL on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

from rummoli.server.store.postgres.timing import Timing
from tests.support.proxy import free_port

PASSWORD = "hunter2-of-the-database"
NEVER = 10_000  # seconds
# A connection begun just as PostgreSQL stops can take a second to fail. No rest follows that here.
BRISK = Timing(
    heartbeat=0.1, dead_after=2, poll=0.2, poll_unaided=0.05, reconnect=0.05, slow_failure=NEVER
)
NOTIFY_ONLY = BRISK._replace(poll=NEVER, poll_unaided=NEVER, heartbeat=NEVER, dead_after=NEVER)
_UNPACKED = Path(sys.prefix).resolve() / "postgresql"  # by ./check
_INSTALLED = [
    (_UNPACKED, "usr/lib/postgresql/*/bin"),
    (Path("/usr"), "lib/postgresql/*/bin"),
    (Path("/usr"), "local/opt/postgresql*/bin"),
    (Path("/opt"), "homebrew/opt/postgresql*/bin"),
]


def find_postgres():
    """The folder that has its programs."""
    places = [str(found) for root, pattern in _INSTALLED for found in sorted(root.glob(pattern))]
    program = shutil.which("postgres", path=os.pathsep.join([*places, os.environ.get("PATH", "")]))
    return program and Path(program).resolve().parent


class Postgres:
    def __init__(self, folder):
        self.port = free_port()
        self._folder = folder
        self._names = (f"test{n}" for n in itertools.count())
        self._process = None
        self._programs = find_postgres()
        self._as = {"cwd": folder}
        if os.getuid() == 0:  # which PostgreSQL refuses to run as
            shutil.chown(folder, "nobody")
            self._as |= {"user": "nobody", "extra_groups": []}
        if self._programs.is_relative_to(_UNPACKED):
            self._use_unpacked()
        (folder / "password").write_text(PASSWORD)
        (folder / "password").chmod(0o644)
        options = "-D data -U rummoli -A password --pwfile password -E UTF8 --no-locale --no-sync"
        initdb = [self._programs / "initdb", *options.split()]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as)

    def _use_unpacked(self):
        root = _UNPACKED
        if "user" in self._as:  # who may not be let into root's checkout
            unused = shutil.ignore_patterns("bitcode", "doc", "locale", "man")
            root = shutil.copytree(root, self._folder / "root", symlinks=True, ignore=unused)
            self._programs = root / self._programs.relative_to(_UNPACKED)
        libraries = [*root.glob("usr/lib/*-linux-*"), *root.glob("lib/*-linux-*")]
        self._as["env"] = os.environ | {"LD_LIBRARY_PATH": ":".join(map(str, libraries))}

    def url(self, name):
        return f"postgresql://rummoli:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def log(self):
        return (self._folder / "log").read_text()

    def new_database(self):
        name = next(self._names)
        query(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self, *, fsync=False):
        """Without fsync it still outlasts its own crash, though not the machine's."""
        command = [self._programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        command += ["-p", str(self.port), "-c", f"fsync={fsync}", "-c", "jit=off"]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._as)
        while True:
            try:
                return psycopg.connect(self.url("postgres")).close()
            except psycopg.OperationalError:
                assert self._process.poll() is None, self.log()
                time.sleep(0.02)

    def stop(self, *, crash=False):
        self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self._process.wait()

    def restart(self, *, crash=False):
        with self.stopped(crash=crash):
            pass

    @contextmanager
    def stopped(self, *, crash=False):
        self.stop(crash=crash)
        try:
            yield
        finally:
            self.start()


@contextmanager
def running_postgres(*, fsync=False):
    with tempfile.TemporaryDirectory(prefix="rummoli-postgres-") as folder:
        postgres = Postgres(Path(folder))
        postgres.start(fsync=fsync)
        try:
            yield postgres
        finally:
            postgres.stop(crash=True)


def query(url, statement, *values):
    """As the user is called rummoli, that schema's tables need no prefix."""
    with psycopg.connect(url, autocommit=True) as db:
        cursor = db.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []


if __name__ == "__main__":
    raise SystemExit(0 if find_postgres() else 1)
