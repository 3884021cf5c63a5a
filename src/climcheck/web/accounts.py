"""People who may sign in, with their sessions and API tokens."""

import hashlib
import re
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta
from functools import cache
from threading import Semaphore
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import Engine, Select, delete, func, select, text, update
from sqlalchemy.dialects.sqlite import insert

from climcheck.errors import InputError
from climcheck.formats.decoding import mend
from climcheck.records import SCHEMA_VERSION, Record
from climcheck.web.limits import MAX_TOKENS_EACH
from climcheck.web.refusals import Conflict, NotFound, TooMany
from climcheck.web.schema import sessions, tokens, users

SESSION_LIFE = timedelta(days=14)
MIN_PASSWORD_CHARACTERS = 10
MAX_PASSWORD_CHARACTERS = 1000
MAX_LABEL_CHARACTERS = 100
_NAME = re.compile(r"\w[\w.@+-]{0,63}")
_hasher = PasswordHasher()
_hashing = Semaphore(2)  # Each hash takes 64 MiB.


class User(Record):
    """An `editor` may rule on claims, and so may any `admin`."""

    schema_version: int = SCHEMA_VERSION
    name: str
    admin: bool
    created_at: datetime
    editor: bool = False


class Token(Record):
    """An API token. Its `secret` is given once, when it is made."""

    schema_version: int = SCHEMA_VERSION
    id: str
    user: str
    label: str
    created_at: datetime
    secret: str | None = None


class Accounts:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def add(self, name: str, password: str, *, admin: bool = False, editor: bool = False) -> User:
        name = valid_name(name)
        row: dict[str, object] = {
            "name": name,
            "password_hash": _hash(password),
            "created_at": _now(),
        }
        row |= {"admin": admin, "editor": editor}
        with self._database.begin() as db:
            if not db.execute(insert(users).values(row).on_conflict_do_nothing()).rowcount:
                raise Conflict(f"There is already a user named {name}.")
        return self.get(name)

    def get(self, name: str) -> User:
        if user := self._first(select(users).where(users.c.name == folded(name))):
            return user
        raise NotFound(f"There is no user named {name[:64]!r}.")

    def users(self) -> list[User]:
        with self._database.connect() as db:
            return [User(**row) for row in db.execute(select(users).order_by("name")).mappings()]

    def remove(self, name: str) -> None:
        chosen = users.c.name == self.get(name).name
        with self._database.begin() as db:
            db.execute(delete(users).where(chosen))

    def first_admin(self) -> User | None:
        """Of today's admins, the one with the oldest account."""
        return self._first(select(users).where(users.c.admin).order_by("created_at", text("rowid")))

    def set_role(self, name: str, role: Literal["admin", "editor"], held: bool) -> None:
        chosen = users.c.name == self.get(name).name
        with self._database.begin() as db:
            db.execute(update(users).where(chosen).values({role: held}))

    def set_password(self, name: str, password: str, *, revoke_tokens: bool = False) -> None:
        """This also signs the user out everywhere."""
        name, hashed = self.get(name).name, _hash(password)
        with self._database.begin() as db:
            db.execute(update(users).where(users.c.name == name).values(password_hash=hashed))
            db.execute(delete(sessions).where(sessions.c.user == name))
            if revoke_tokens:
                db.execute(delete(tokens).where(tokens.c.user == name))

    def verify(self, name: str, password: str) -> User | None:
        with self._database.connect() as db:
            hashed = db.scalar(select(users.c.password_hash).where(users.c.name == folded(name)))
        try:
            with _hashing:  # An unknown name takes as long as a wrong password.
                _hasher.verify(hashed or _decoy_hash(), _normalised(password))
        except VerificationError:
            return None
        return self.get(name)

    def open_session(self, user: User) -> str:
        """Returns the secret for the cookie."""
        secret = secrets.token_urlsafe(32)
        row = {"digest": _digest(secret), "user": user.name, "expires_at": _now(SESSION_LIFE)}
        with self._database.begin() as db:
            db.execute(delete(sessions).where(sessions.c.expires_at <= _now()))
            db.execute(insert(sessions).values(row))
        return secret

    def close_session(self, secret: str) -> None:
        with self._database.begin() as db:
            db.execute(delete(sessions).where(sessions.c.digest == _digest(secret)))

    def user_of_session(self, secret: str) -> User | None:
        live = (sessions.c.digest == _digest(secret)) & (sessions.c.expires_at > _now())
        return self._first(select(users).join(sessions).where(live))

    def add_token(self, name: str, label: str) -> Token:
        name, label = self.get(name).name, " ".join(mend(label).split())
        if not 0 < len(label) <= MAX_LABEL_CHARACTERS:
            raise InputError(f"Give the token a label of up to {MAX_LABEL_CHARACTERS} characters.")
        secret = f"climcheck_{secrets.token_urlsafe(32)}"
        row = {"id": secrets.token_hex(6), "user": name, "label": label, "created_at": _now()}
        with self._database.begin() as db:
            db.execute(insert(tokens).values(digest=_digest(secret), **row))
            held = db.execute(select(func.count()).where(tokens.c.user == name)).scalar_one()
            if held > MAX_TOKENS_EACH:
                raise TooMany(f"A user can hold {MAX_TOKENS_EACH} tokens. Revoke one first.")
        return Token.model_validate(row | {"secret": secret})

    def tokens(self, name: str) -> list[Token]:
        own = select(tokens).where(tokens.c.user == self.get(name).name).order_by("created_at")
        with self._database.connect() as db:
            return [Token(**row) for row in db.execute(own).mappings()]

    def revoke_token(self, name: str, token_id: str) -> None:
        chosen = (tokens.c.user == self.get(name).name) & (tokens.c.id == mend(token_id))
        with self._database.begin() as db:
            if not db.execute(delete(tokens).where(chosen)).rowcount:
                raise NotFound(f"{name} has no token with the id {token_id[:40]!r}.")

    def user_of_token(self, secret: str) -> User | None:
        return self._first(select(users).join(tokens).where(tokens.c.digest == _digest(secret)))

    def _first(self, query: Select[tuple[object]]) -> User | None:
        with self._database.connect() as db:
            row = db.execute(query).mappings().first()
        return User(**row) if row else None


def folded(name: str) -> str:
    return _normalised(name).strip().casefold()


def valid_name(name: str) -> str:
    if not _NAME.fullmatch(folded(name)):
        raise InputError(
            f"{name[:80]!r} cannot name a user. Use up to 64 letters, digits and . @ + - _"
        )
    return folded(name)


def _normalised(typed: str) -> str:
    """Keyboards differ in how they type an accent."""
    return unicodedata.normalize("NFKC", mend(typed))


def _hash(password: str) -> str:
    if not MIN_PASSWORD_CHARACTERS <= len(password) <= MAX_PASSWORD_CHARACTERS:
        raise InputError(
            f"A password needs {MIN_PASSWORD_CHARACTERS} to {MAX_PASSWORD_CHARACTERS:,} characters."
        )
    with _hashing:
        return _hasher.hash(_normalised(password))


@cache
def _decoy_hash() -> str:
    return _hasher.hash(secrets.token_hex())


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _now(later: timedelta = timedelta()) -> str:
    return (datetime.now(UTC) + later).isoformat(timespec="seconds")
