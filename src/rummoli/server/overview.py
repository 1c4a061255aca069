"""What the owner sees: every unfinished table on the server."""

from rummoli.events import HandOpened
from rummoli.narration.names import rules_title
from rummoli.server.journal import Journal
from rummoli.server.protocol.notices import Overview, Unfinished
from rummoli.server.store import Listing, Store
from rummoli.server.venue import Venue
from rummoli.words import say


async def overview(venue: Venue) -> Overview:
    tables = [await _describe(venue.store, listing) for listing in await venue.store.unfinished()]
    return {
        "address": venue.network.address,
        "phones": venue.network.phones,
        "tables": [table for table in tables if table],
    }


async def _describe(store: Store, listing: Listing) -> Unfinished | None:
    """None for a table that nobody ever sat at."""
    found: Unfinished = {
        "table": listing.table,
        "title": listing.table,
        "hand": say("table.damaged"),
        "players": [],
        "at": listing.at,
    }
    try:
        saved = await Journal(store, listing.table).read()
    except (ValueError, LookupError, AssertionError):
        return found
    rules = saved and (saved.setup.rules if saved.setup else saved.settings.plan)
    if not saved or not rules:
        return found
    parts = [saved.hand] if saved.hand else saved.lines
    events = (event for part in parts for event in part.events)
    number = max((event.number for event in events if isinstance(event, HandOpened)), default=1)
    found["title"], found["players"] = str(rules_title(rules)), list(saved.settings.names)
    found["hand"] = say("table.hand", n=number) if saved.setup else say("table.gathering")
    return found if found["players"] else None
