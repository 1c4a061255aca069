"""A wheel, installed away from the checkout, serves the table and plays."""

import re
import subprocess
import sys

from tests.support.games import TESTS
from tests.support.process import started
from tests.support.seat import seated

ROOT = TESTS.parent


def test_an_installed_wheel_serves_the_table_and_plays(tmp_path):
    def python(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], check=True, cwd=tmp_path)

    # The wheel is built from the source archive, so that is checked too.
    python("build", "--no-isolation", "--outdir", "dist", ROOT)
    python("venv", "--without-pip", "clean")
    [wheel] = tmp_path.glob("dist/*.whl")
    pins = ROOT / "constraints.txt"
    python("pip", "--python", "clean/bin/python", "install", "--quiet", "-c", pins, wheel)
    [package] = tmp_path.glob("clean/lib/*/site-packages/rummoli")
    assert (package / "py.typed").exists()

    options = ("--port", 0, "--data", tmp_path / "data", "--no-browser")
    with started(*options, command=[tmp_path / "clean/bin/rummoli"], cwd=tmp_path) as (_, server):
        web = ROOT / "src/rummoli/web"
        for file in (
            file for file in web.rglob("*") if re.search(r"\.(js|css|svg|html)$", file.name)
        ):
            assert (
                server.request("GET", file.relative_to(web).as_posix()).content == file.read_bytes()
            )
        ticket = server.open_table(pace="fastest", house={"max_hands": 1})
        with seated(server, ticket) as seat:
            assert seat.play_until(lambda scene: scene["result"])["result"]["standings"]
