"""The full-text index of passages: FTS5 in SQLite, tsvector with GIN in PostgreSQL.

Neither is asked to divide or fold words. Folded words hold no quotation mark or backslash, so
nothing that was said or typed can become an operator.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, Integer, TextualSelect, column, text

from podmill.search.query import Phrase
from podmill.store.database import is_postgres

TABLE = "passage_index"

# A tsvector's word ends at 2,046 bytes. The index only narrows a search, so a beginning will do.
_MAX_WORD_CHARACTERS = 500

# Not a trigger, as removal is: FTS5 would write a segment of its index for every single row.
_ADD_TO_FTS5 = text(
    "INSERT INTO passage_index (rowid, terms)"
    " SELECT id, terms FROM passage_terms WHERE episode_pk = :episode_pk ORDER BY id"
)
# Spelt as a literal, `word:1 word:2`, since to_tsvector would divide the words by its own rules.
_ADD_TO_GIN = text(f"""
    INSERT INTO passage_index (id, terms)
    SELECT id, (
        SELECT string_agg(left(word, {_MAX_WORD_CHARACTERS}) || ':' || number, ' ')::tsvector
        FROM unnest(array_remove(string_to_array(terms, ' '), ''))
            WITH ORDINALITY AS words (word, number))
    FROM passage_terms WHERE episode_pk = :episode_pk""")

_IS_SUBSCRIBED = (
    "EXISTS (SELECT 1 FROM passages JOIN subscriptions USING (feed_id)"
    " WHERE passages.id = passage_index.{} AND listener_id = :listener_id)"
)
# In this order FTS5 stops at the limit, where its own ranking would visit every match.
_LATEST_IN_FTS5 = text(
    "SELECT rowid FROM passage_index WHERE passage_index MATCH :expression"
    f" AND {_IS_SUBSCRIBED.format('rowid')} ORDER BY rowid DESC LIMIT :limit"
)
_LATEST_IN_GIN = text(
    "SELECT id FROM passage_index WHERE terms @@ CAST(:expression AS tsquery)"
    f" AND {_IS_SUBSCRIBED.format('id')} ORDER BY id DESC LIMIT :limit"
)


def add_episode(connection: Connection, episode_pk: int) -> None:
    adding = _ADD_TO_GIN if is_postgres(connection) else _ADD_TO_FTS5
    connection.execute(adding, {"episode_pk": episode_pk})


def latest_with(
    connection: Connection,
    listener_id: int,
    phrases: Sequence[Phrase],
    feed_id: int | None,
    limit: int,
) -> TextualSelect:
    """Selects the ids of the listener's last `limit` passages that have all the phrases."""
    wanted = phrases if feed_id is None else [(f"#{feed_id}",), *phrases]
    if is_postgres(connection):
        latest, expression = _LATEST_IN_GIN, " & ".join(map(_as_tsquery, wanted))
    else:
        latest, expression = _LATEST_IN_FTS5, " ".join(f'"{" ".join(it)}"' for it in wanted)
    bound = latest.bindparams(expression=expression, limit=limit, listener_id=listener_id)
    return bound.columns(column("id", Integer))


def _as_tsquery(phrase: Phrase) -> str:
    return " <-> ".join(f"'{word[:_MAX_WORD_CHARACTERS]}'" for word in phrase)
