import sys
from pathlib import Path
from typing import Annotated

import typer

from rummoli.errors import RummoliError
from rummoli.words import say

DEFAULT_PORT = 7789

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help=say("help.port"))]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help=say("help.data"))]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help=say("help.no_browser"))]


def serve(port: Port = DEFAULT_PORT, data: Data = None, no_browser: NoBrowser = False) -> None:
    from platformdirs import user_data_path

    from rummoli.server.launch import launch

    folder = data.expanduser() if data else user_data_path("rummoli", appauthor=False)
    try:
        launch(folder.absolute(), port, open_browser=not no_browser)
    except RummoliError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
