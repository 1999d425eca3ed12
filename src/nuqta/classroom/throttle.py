"""Limits of rate. A whole class shares one address, so tries that succeed do not count as guesses."""

from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from nuqta.classroom.refusals import Cause, RefusalError

WRONG_PASSWORDS_FOR_NAME_AT_ADDRESS = parse("10 per 5 minutes")
WRONG_PASSWORDS = parse("100 per 5 minutes")  # at an address, and for a user name
WRONG_CODES = parse("300 per 5 minutes")  # at an address, for an exam's link
JOINS_BY_NAME = parse("500 per 5 minutes")
JOINS_BY_PUPIL = parse("50 per 5 minutes")
PRACTICE_CHECKS = parse("200 per 5 minutes")  # for an attempt
VISITS = parse("300 per 5 minutes")  # at an address

Allowance = tuple[RateLimitItem, str]


class Throttle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def spend(self, limit: RateLimitItem, key: str) -> None:
        if not self._limiter.hit(limit, key):
            raise RefusalError(Cause.TOO_MANY_TRIES)

    @contextmanager
    def guessing(self, *allowances: Allowance) -> Iterator[None]:
        """Count a wrong password or code against each allowance. Once one is spent, right ones wait too."""
        if not all(self._limiter.test(*allowance) for allowance in allowances):
            raise RefusalError(Cause.TOO_MANY_TRIES)
        try:
            yield
        except RefusalError as refusal:
            if refusal.cause in (Cause.WRONG_PASSWORD, Cause.WRONG_CODE):
                for allowance in allowances:
                    self._limiter.hit(*allowance)
            raise
