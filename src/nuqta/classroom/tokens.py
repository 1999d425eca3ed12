"""Random secrets. Those that sign someone in are stored only as hashes."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_link() -> str:
    """Short enough to copy from the board, with no letters that look alike."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))


def new_code() -> str:
    """Digits, which every keyboard has."""
    return str(10**8 + secrets.randbelow(9 * 10**8))
