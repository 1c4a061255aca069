"""What a client and the server say to each other. `tools/generate.py` makes its JS types."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

VERSION = 1
LARGEST_MESSAGE = 8192

Pace = Literal["slow", "normal", "fast", "fastest"]
Reaction = Literal["cheer", "laugh", "wow", "groan"]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)
