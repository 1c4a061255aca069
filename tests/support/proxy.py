"""Real nginx with TLS, set up as the manual says."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import trustme

DOCS = Path(__file__).parent.parent.parent / "docs"
_PLACES = [str(Path(sys.prefix) / "nginx/usr/sbin"), os.environ.get("PATH", ""), "/usr/sbin"]
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def find_nginx():
    return shutil.which("nginx", path=os.pathsep.join(_PLACES))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def nginx(folder, port, behind, edit=lambda text: text, page="serving.md"):
    """It answers as example.test, and its access log is `folder / "access.log"`."""
    [site] = re.findall(r"```nginx\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    certificate = trustme.CA().issue_cert("example.test")
    certificate.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    site = re.sub(r"/etc/ssl/\S+\.pem", str(folder / "site.pem"), edit(site))
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":7789", f":{behind}")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'nginx.pid'}; events {{}}"
        f"http {{ access_log {folder / 'access.log'}; {paths} {site.replace('.org', '.test')} }}"
    )
    command = [find_nginx(), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "nginx.pid").exists():  # which it writes once it is listening
                assert process.poll() is None
                time.sleep(0.01)
            yield
        finally:
            process.kill()


if __name__ == "__main__":
    raise SystemExit(0 if find_nginx() else 1)
