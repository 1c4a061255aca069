"""The keys of the owner's links, where every server finds them."""

from rummoli.errors import RummoliError
from rummoli.server.keys import OWNER_LINKS_KEPT, hashed, new_secret
from rummoli.server.store.entries import StoreError
from rummoli.server.store.postgres import PostgresStore
from rummoli.words import Message

_ADD = "INSERT INTO rummoli.owners (key) VALUES (%s) ON CONFLICT DO NOTHING"
_TRIM = """
    DELETE FROM rummoli.owners WHERE key IN (
        SELECT key FROM rummoli.owners ORDER BY number DESC OFFSET %s)"""


class SharedOwners:
    def __init__(self, store: PostgresStore) -> None:
        self._store = store

    def issue(self) -> str:
        secret, link = new_secret(), self._store.link
        try:
            link.rows(_ADD, [hashed(secret)])
            link.rows(_TRIM, [OWNER_LINKS_KEPT])
        except StoreError as error:
            problem = Message("store.unusable", database=link.address, reason=error)
            raise RummoliError(problem) from None
        return secret

    async def knows(self, secret: str) -> bool:
        query = "SELECT 1 FROM {schema}.owners WHERE key = ?"
        return bool(await self._store.select(query, hashed(secret)))
