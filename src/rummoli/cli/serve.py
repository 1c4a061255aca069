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
Lan = Annotated[bool, typer.Option("--lan", help=say("help.lan"))]
PublicUrl = Annotated[str | None, typer.Option(metavar="URL", help=say("help.public_url"))]


def serve(
    port: Port = DEFAULT_PORT,
    data: Data = None,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    public_url: PublicUrl = None,
) -> None:
    from platformdirs import user_data_path

    from rummoli.server.launch import launch

    folder = data.expanduser() if data else user_data_path("rummoli", appauthor=False)
    try:
        launch(folder.absolute(), port, open_browser=not no_browser, lan=lan, public_url=public_url)
    except RummoliError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
