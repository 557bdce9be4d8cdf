"""Making, hashing and keeping secrets."""

import hashlib
import os
import secrets
import unicodedata
from pathlib import Path

from filelock import FileLock
from werkzeug.security import check_password_hash, generate_password_hash

from lexdb.errors import InputError
from lexdb.settings import Settings

MIN_PASSWORD_LENGTH = 10
MAX_PASSWORD_LENGTH = 1000
PASSWORD_HASH = "scrypt:32768:8:3"

_ADMIN_CODE_FILE = "admin-code"


def hash_password(password: str) -> str:
    if not MIN_PASSWORD_LENGTH <= len(password) <= MAX_PASSWORD_LENGTH:
        raise InputError(f"A password must have {MIN_PASSWORD_LENGTH} to {MAX_PASSWORD_LENGTH:,} characters.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in password):
        raise InputError("A password must be text that can be typed, with no control characters.")
    return generate_password_hash(_normal(password), PASSWORD_HASH)


def password_matches(password_hash: str | None, password: str) -> bool:
    """With no hash it does the same work, so that the time taken does not tell which names exist."""
    return check_password_hash(password_hash or f"{PASSWORD_HASH}$salt$", _normal(password))


def new_secret() -> str:
    return secrets.token_hex(32)


def digest(secret: str) -> str:
    """Enough for a generated secret, which is too long to guess."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def secret_key(settings: Settings) -> str:
    """Signs the cookies."""
    return _kept_secret(settings.home / "secret-key")


def admin_code(settings: Settings) -> str:
    """The secret in the link that creates the first admin."""
    return _kept_secret(settings.home / _ADMIN_CODE_FILE)


def is_admin_code(settings: Settings, code: str) -> bool:
    return secrets.compare_digest(digest(code), digest(admin_code(settings)))


def forget_admin_code(settings: Settings) -> None:
    (settings.home / _ADMIN_CODE_FILE).unlink(missing_ok=True)


def _kept_secret(path: Path) -> str:
    with FileLock(path.with_name("secrets.lock")):
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        with os.fdopen(descriptor, "r+") as file:
            if not (secret := file.read().strip()):
                file.write(secret := new_secret())
    return secret


def _normal(password: str) -> str:
    # Keyboards differ in how they compose an accented letter.
    return unicodedata.normalize("NFKC", password[: MAX_PASSWORD_LENGTH + 1])
