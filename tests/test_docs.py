import re
import subprocess
import sys

import pytest

from tests.support.games import TESTS, run
from tools.generate import generated

ROOT = TESTS.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/library.md"])
def test_the_examples_run(page, tmp_path):
    code = "\n".join(blocks("python", ROOT / page))
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path)


def test_the_example_files_play(tmp_path):
    house_rules, deal_file = blocks("toml", ROOT / "docs/files.md")
    (tmp_path / "ours.toml").write_text(house_rules, "utf-8")
    (tmp_path / "friday.toml").write_text(deal_file, "utf-8")
    result = run("referee", tmp_path / "friday.toml")
    assert (result.stderr, result.exit_code) == ("", 0)


def test_generated_files_are_up_to_date():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert stale == [], "run python tools/generate.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)(?:#[\w-]+)?\)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
