"""What may stand between the bot and PostgreSQL: a network that goes silent, and a real PgBouncer."""

import asyncio
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest


def _through(url, port):
    parts = urlsplit(url)
    return parts._replace(netloc=f"{parts.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()


class Link:
    """A loopback proxy. A connection that it has silenced stays open, and passes nothing ever again."""

    def __init__(self, url):
        self._target = urlsplit(url)
        self._writers = []
        self._silenced = set()
        self._is_frozen = False

    def freeze(self):
        self._is_frozen = True
        self._silenced.update(self._writers)

    def thaw(self):
        self._is_frozen = False

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def serve(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self._target.hostname, self._target.port)
        self._writers += [writer, far_writer]
        if self._is_frozen:
            self.freeze()
        await asyncio.gather(self._pass_on(reader, far_writer), self._pass_on(far_reader, writer))

    async def _pass_on(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if writer not in self._silenced:
                    writer.write(data)
        if writer not in self._silenced:
            writer.close()


@asynccontextmanager
async def link_to(url):
    link = Link(url)
    async with await asyncio.start_server(link.serve, "127.0.0.1", 0) as server:
        link.url = _through(url, server.sockets[0].getsockname()[1])
        try:
            yield link
        finally:
            link.cut()
            await asyncio.sleep(0.01)


@asynccontextmanager
async def pgbouncer(url, mode="transaction"):
    """Yields the URL through it, and the certificate that it offers to clients that ask for TLS."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        pytest.skip("PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        _configure(Path(folder), urlsplit(url), port, mode)
        # PgBouncer refuses to run as root.
        user = ["-u", "nobody"] if os.getuid() == 0 else []
        child = await asyncio.create_subprocess_exec(
            program, *user, "pgbouncer.ini", cwd=folder, stderr=subprocess.PIPE
        )
        try:
            while b"process up" not in (line := await child.stderr.readline()):
                assert line, "PgBouncer did not start"
            yield _through(url, port), f"{folder}/cert.pem"
        finally:
            child.kill()
            await child.communicate()


def _configure(folder, target, port, mode):
    certify = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem "
        "-out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    (folder / "users").write_text(f'"{target.username}" "{target.password or ""}"\n')
    (folder / "pgbouncer.ini").write_text(f"""[databases]
{target.path[1:]} = host={target.hostname} port={target.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = {mode}
server_round_robin = 1
log_connections = 0
log_disconnections = 0
client_tls_sslmode = allow
client_tls_key_file = key.pem
client_tls_cert_file = cert.pem
""")
    for path in (folder, *folder.iterdir()):
        path.chmod(0o755)
