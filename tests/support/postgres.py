"""A throw-away PostgreSQL cluster, which listens only on a socket in a temporary folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from urllib.parse import quote

from podmill.library import open_library
from podmill.net.policy import NetworkPolicy

HOW_TO_ENABLE = "no PostgreSQL: apt-get install postgresql, and pip install '.[postgres]'"
# PostgreSQL refuses to run as root.
_OWNER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def find_binaries():
    """The folder of `pg_ctl`, or None if it or the extra is missing."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    found = debian[-1] if debian else shutil.which("pg_ctl")
    return Path(found).parent if found and find_spec("procrastinate") else None


class Cluster:
    def __init__(self, binaries, *, durable=False):
        self._binaries, self._durable, self._numbers = binaries, durable, count()

    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="podmill-pg-"))
        if _OWNER:
            shutil.chown(self._folder, _OWNER)
        self._run("initdb", "--no-sync", "-Atrust", "-Upostgres", "-EUTF8", "--no-locale")
        self.start()
        # Not a superuser, as a real installation's is not.
        self._execute("CREATE ROLE podmill LOGIN", "CREATE DATABASE migrated OWNER podmill")
        with open_library(self._folder / "library", NetworkPolicy(), self.url("migrated")):
            return self

    def __exit__(self, *exception):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def start(self):
        fsync = "on" if self._durable else "off"
        options = f"-h '' -p 5432 -k {self._folder} -c fsync={fsync}"
        self._run("pg_ctl", "start", "--log", self._folder / "log", "-o", options)

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        self._run("pg_ctl", "stop", "--mode", mode)

    def url(self, name):
        return f"postgresql://podmill@{quote(str(self._folder), safe='')}:5432/{name}"

    @contextmanager
    def database(self, template="migrated"):
        """Yield a new database's URL. The template "template0" makes an empty one."""
        name = f"test{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} OWNER podmill TEMPLATE {template}")
        try:
            yield self.url(name)
        finally:
            self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _execute(self, *statements):
        import psycopg

        place = {"host": str(self._folder), "port": 5432, "user": "postgres", "dbname": "postgres"}
        with psycopg.connect(**place, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    def _run(self, program, *arguments):
        command = [self._binaries / program, *arguments, "--pgdata", self._folder / "data"]
        subprocess.run(
            command, user=_OWNER, cwd=self._folder, stdout=subprocess.DEVNULL, check=True
        )
