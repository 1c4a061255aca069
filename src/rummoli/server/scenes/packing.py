"""What many scenes have in common is turned into JSON once."""

from typing import TypeVar, cast

import orjson
from pydantic import BaseModel

from rummoli.server.protocol.scene import ScenePart

T = TypeVar("T")

Packed = bytes  # some of a scene's fields, as JSON without the braces

_AS_JSON = BaseModel.model_dump


def pack(part: ScenePart) -> Packed:
    return orjson.dumps(part, _AS_JSON)[1:-1]


def put_together(*parts: Packed) -> bytes:
    return b"{%b}" % b",".join(parts)


def sealed(piece: T) -> T:
    """A card or a pot that goes into many parts. It is then only fit to be packed."""
    return cast(T, orjson.Fragment(orjson.dumps(piece).decode()))
