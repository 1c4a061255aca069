"""The main page's stylesheets as one response, which compresses to half their weight apart."""

import hashlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

WEB = Path(__file__).parent.parent / "web"
# In the order of the cascade.
SHEETS = (
    *("base", "cards", "board", "home", "seats", "run", "hand", "moves", "table"),
    *("panels", "dialogs", "wide", "forms", "gathering", "company", "sofa", "bank"),
)


def styles(request: Request) -> Response:
    text = b"\n".join((WEB / f"css/{name}.css").read_bytes() for name in SHEETS)
    headers = {"etag": f'"{hashlib.sha256(text).hexdigest()[:16]}"'}
    if headers["etag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type="text/css")
