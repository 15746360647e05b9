"""The monthly cap on the LLM, which all workers share and no restart resets."""

from datetime import UTC, datetime

from podmill.library.resources import Resources
from podmill.store import settings, spending


class MonthlyBudget:
    """Tokens are booked before a request is sent, so a crash can only count too many."""

    def __init__(self, library: Resources) -> None:
        self._database = library.database
        self._month = ""

    def reserve(self, fewest: int, most: int) -> int:
        self._month = datetime.now(UTC).strftime("%Y-%m")
        with self._database.write() as connection:
            cap = settings.load(connection).llm_monthly_tokens
            left = cap - spending.spent(connection, self._month)
            if reserved := min(most, left) if fewest <= left else 0:
                spending.add(connection, self._month, reserved)
        return reserved

    def correct(self, tokens: int) -> None:
        with self._database.write() as connection:
            spending.add(connection, self._month, tokens)
