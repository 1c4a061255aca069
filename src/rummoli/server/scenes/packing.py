"""Parts that many scenes have in common are turned into JSON once."""

from typing import TypeVar, cast

import orjson
from pydantic import BaseModel

T = TypeVar("T")


def packed(part: T) -> T:
    """It is then only fit to be sent."""
    return cast(T, orjson.Fragment(orjson.dumps(part).decode()))


def unpacked(whole: T) -> T:
    """A copy that can be read and changed."""
    return cast(T, orjson.loads(orjson.dumps(whole, BaseModel.model_dump)))
