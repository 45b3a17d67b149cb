"""`python -m tests.postgres COMMAND…` runs a command beside a throwaway PostgreSQL on loopback."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def database_for(name, encoding="UTF8"):
    """The address of a database of this name's own, made on first use."""
    cluster, database = (
        os.environ["TEST_POSTGRES"],
        f"d{hashlib.sha256(str(name).encode()).hexdigest()[:16]}",
    )
    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as admin:
        if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [database]).fetchone():
            admin.execute(f"CREATE DATABASE {database} ENCODING {encoding} TEMPLATE template0")
    return f"{cluster}/{database}"


@contextmanager
def cluster():
    """Gives its address."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    programs = next((Path(each).parent for each in found if each), None)
    if programs is None:
        sys.exit("No PostgreSQL found. Install it (on Debian: apt install postgresql).")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.

    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            line = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(line, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if user:
            shutil.chown(folder, user)
        run(
            "initdb",
            "--username=bellpull",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        options = f"-p {port} -k {folder} -h 127.0.0.1 -c fsync=off"
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgres://bellpull@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


if __name__ == "__main__":
    with cluster() as address:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES": address}))
