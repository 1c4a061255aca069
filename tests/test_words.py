import re
from string import Formatter

from rummoli.rules import OPTIONS
from rummoli.words import english, say
from tests.support.games import TESTS

SOURCE = TESTS.parent / "src/rummoli"
TEMPLATES = english().templates


def used(pattern, files):
    return {
        key for file in SOURCE.rglob(files) for key in re.findall(pattern, file.read_text("utf-8"))
    }


def test_every_key_in_the_code_is_in_the_catalogue():
    python = used(r'(?:say|Message)\(\s*"([\w.-]+)"', "*.py")
    browser = {f"ui.{key}" for key in used(r'say\("([\w.-]+)"', "*.js")}
    about = used(r'about\(\s*"([\w.-]+)"', "*.py")
    agreeing = {f"{key}.{form}" for key in about for form in ("one", "you")}
    assert min(len(python), len(browser), len(about)) > 10
    assert (python | browser | agreeing | {f"option.{name}" for name in OPTIONS}) - set(
        TEMPLATES
    ) == set()


def test_every_format_in_the_catalogue_exists():
    formats = {
        part[2] for text in TEMPLATES.values() for part in Formatter().parse(text) if part[2]
    }
    units = formats - {"and", "or", "comma", "spaced", "dotted", "quoted", "shown"}
    assert {f"unit.{unit}.{form}" for unit in units for form in ("one", "other")} <= set(TEMPLATES)


def test_counts_and_lists_read_properly():
    assert say("story.won.many", names=["Ann", "{0}", "Cy"], pot="it", n=1) == (
        "Ann, {0} and Cy split it: 1 chip each."
    )
    assert say("story.odd_chips", n=1200) == "That leaves 1,200 chips in it."
