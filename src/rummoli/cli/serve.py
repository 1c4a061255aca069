import os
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
Database = Annotated[str | None, typer.Option(metavar="URL", help=say("help.database"))]


def data_folder(data: Path | None) -> Path:
    from platformdirs import user_data_path

    return (data.expanduser() if data else user_data_path("rummoli", appauthor=False)).absolute()


def database_url(database: str | None) -> str | None:
    return (os.environ.get("RUMMOLI_DATABASE") or None) if database is None else database


def serve(
    port: Port = DEFAULT_PORT,
    data: Data = None,
    no_browser: NoBrowser = False,
    lan: Lan = False,
    public_url: PublicUrl = None,
    database: Database = None,
) -> None:
    from rummoli.server.launch import Options, launch

    options = Options(
        data_folder(data), port, not no_browser, lan, public_url, database_url(database)
    )
    try:
        launch(options)
    except RummoliError as error:
        print(error, file=sys.stderr)
        raise typer.Exit(1) from None
