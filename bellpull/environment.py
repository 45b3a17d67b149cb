"""Reads the operator's settings, and says plainly what is wrong with them."""

import hashlib
import os
import secrets
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import django
import environ
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from bellpull.network import in_url, own_hosts
from campaigns.views.links import LOOPBACK_NAMES

USUAL_PORTS = {"smtp+tls": 587, "smtps": 587, "smtp+ssl": 465}
# These speak TLS from the first byte, so a client that waits to say STARTTLS waits in vain.
IMPLICIT_TLS_PORTS = (465, 2465)
# Without these, a connection that goes silent holds its thread for hours. The URL can set each.
POSTGRESQL_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 5,
    "tcp_user_timeout": 15_000,
}
MAILER_OPTIONS = {
    "smtp": {
        "host": "EMAIL_HOST",
        "port": "EMAIL_PORT",
        "username": "EMAIL_HOST_USER",
        "password": "EMAIL_HOST_PASSWORD",
        "use_tls": "EMAIL_USE_TLS",
        "use_ssl": "EMAIL_USE_SSL",
        "timeout": "EMAIL_TIMEOUT",
    },
    "filebased": {"file_path": "EMAIL_FILE_PATH"},
}


def data_folder() -> Path:
    chosen = os.environ.get("BELLPULL_DATA")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("bellpull", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as fault:
        message = f"Can't use {folder} as the data folder: {fault.strerror}. Set BELLPULL_DATA."
        raise ImproperlyConfigured(message) from None
    return folder


def secret_key(folder: Path) -> str:
    if given := os.environ.get("BELLPULL_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    try:
        # Two commands may start at once on an empty folder.
        with FileLock(folder / "secret-key.lock"):
            if not (file.exists() and file.read_text().strip()):
                file.touch(mode=0o600)
                file.write_text(secrets.token_urlsafe(50))
            return file.read_text().strip()
    except OSError as fault:
        raise ImproperlyConfigured(
            f"Can't keep a secret key in {folder}: {fault.strerror}."
        ) from None


def public_url() -> SplitResult | None:
    given = os.environ.get("BELLPULL_URL", "").strip()
    if not given:
        return None
    try:
        url = urlsplit(given.rstrip("/"))
        if url.scheme in ("http", "https") and url.hostname and url.port != 0:
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"BELLPULL_URL must be a whole address, such as https://games.example.org, not {given!r}."
    )


def hosts(url: SplitResult | None) -> list[str]:
    if url is None:
        return own_hosts()
    return [in_url(url.hostname or ""), *LOOPBACK_NAMES]


def fingerprint(folder: Path) -> str:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]


def flag(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in ("1", "true", "yes", "on")


def whole_number(name: str, default: int) -> int:
    given = os.environ.get(name, "").strip() or str(default)
    if not given.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {given!r}.")
    return int(given)


def email(public: SplitResult | None) -> dict[str, Any]:
    """Django's mail settings, or none."""
    url = os.environ.get("EMAIL_URL", "").strip()
    if not url:
        return {}
    if url.startswith("smtp"):
        _check_escaping("EMAIL_URL", url)
    try:
        config: dict[str, Any] = environ.Env.email_url_config(url)
    except (ImproperlyConfigured, ValueError):
        config = {}
    if not config or (url.startswith("smtp") and not config["EMAIL_HOST"]):
        example = "smtp+tls://name:password@mail.example.org:587"
        raise ImproperlyConfigured(f"EMAIL_URL must be like {example}.")
    login = config["EMAIL_HOST_USER"] or ""
    sender = login if "@" in login else f"bellpull@{public.hostname if public else 'localhost'}"
    config["EMAIL_PORT"] = config["EMAIL_PORT"] or USUAL_PORTS.get(urlsplit(url).scheme, 25)
    if config.get("EMAIL_USE_TLS") and config["EMAIL_PORT"] in IMPLICIT_TLS_PORTS:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    config["EMAIL_TIMEOUT"] = 20
    if django.VERSION >= (6, 1):
        config = {"MAILERS": {"default": _mailer(config)}}
    return config | {"DEFAULT_FROM_EMAIL": os.environ.get("BELLPULL_EMAIL_FROM") or sender}


def _check_escaping(name: str, url: str) -> None:
    """A bare / in a password ends the host's part early, and leaves the @ beyond it."""
    try:
        parts = urlsplit(url)
        is_sound = "@" not in (parts.path or parts.query) + parts.fragment
    except ValueError:
        is_sound = False
    if not is_sound:
        raise ImproperlyConfigured(
            f"{name} must have its name and password escaped. "
            "Write / as %2F, ? as %3F, # as %23, @ as %40, [ as %5B, ] as %5D and % as %25."
        )


def _mailer(config: dict[str, Any]) -> dict[str, Any]:
    """The EMAIL_* settings in the form that replaces them from Django 6.1."""
    backend = config["EMAIL_BACKEND"]
    names = MAILER_OPTIONS.get(backend.split(".")[-2], {})
    options = {new: config[old] for new, old in names.items() if config.get(old)}
    return {"BACKEND": backend, "OPTIONS": options}


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any]
    if url := os.environ.get("DATABASE_URL"):
        if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
            raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
        if url.startswith("postgres") and not find_spec("psycopg"):
            raise ImproperlyConfigured(
                "DATABASE_URL needs Bellpull installed with its postgres extra."
            )
        if url.startswith("postgres"):
            _check_escaping("DATABASE_URL", url)
        try:
            config = environ.Env.db_url_config(url)
        except ValueError:
            example = "postgres://name:password@host:5432/bellpull"
            raise ImproperlyConfigured(f"DATABASE_URL must be like {example}.") from None
    else:
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "bellpull.sqlite3"}
    if config["ENGINE"].endswith("sqlite3"):
        config["OPTIONS"] = {
            # So that an acknowledged roll survives a power cut. On macOS that takes fullfsync too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        }
    else:
        config["OPTIONS"] = POSTGRESQL_TIMEOUTS | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
