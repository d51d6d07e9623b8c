"""Carry a user's pip settings over to uv, which reads none of them. Standard library and Python 3.9 only."""

from __future__ import annotations

import ast
import os
import subprocess
from urllib.parse import urlsplit
from urllib.request import url2pathname


def uv_settings(pip: list[str]) -> tuple[dict[str, str], list[str]]:
    """The environment to run uv in, and options for `uv pip install`.

    Addresses go in the environment, because they may hold a password. The user's own UV_ variables win.
    """
    settings = read_settings(pip)

    def places(name: str) -> list[str]:
        listed = [os.path.expanduser(place) for place in settings.get(name, "").split()]
        return [place for place in listed if exists(place)]

    timeout = settings.get("timeout", settings.get("default-timeout", ""))
    defaults = {
        "UV_DEFAULT_INDEX": "" if "UV_INDEX_URL" in os.environ else settings.get("index-url", ""),
        "UV_INDEX": " ".join(places("extra-index-url")),
        "UV_FIND_LINKS": ",".join(places("find-links")),
        "UV_INSECURE_HOST": " ".join(settings.get("trusted-host", "").split()),
        "UV_HTTP_TIMEOUT": timeout.partition(".")[0],  # uv takes whole seconds
        "UV_INDEX_STRATEGY": "unsafe-best-match",  # pip's rule: look in every index for the pinned version
        "UV_SYSTEM_CERTS": "1",  # pip trusts the system's certificates too
    }
    bundle = settings.get("cert") or os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    certificates = os.path.expanduser(bundle or "")
    certificates_variable = "SSL_CERT_DIR" if os.path.isdir(certificates) else "SSL_CERT_FILE"
    overrides = {
        certificates_variable: certificates,
        "SSL_CLIENT_CERT": os.path.expanduser(settings.get("client-cert", "")),
        "HTTP_PROXY": settings.get("proxy", ""),
        "HTTPS_PROXY": settings.get("proxy", ""),
    }
    variables = without_blanks(defaults) | dict(os.environ) | without_blanks(overrides)
    options = []
    if settings.get("no-index", "").lower() in ("1", "true", "yes", "on"):
        options.append("--no-index")
    return variables, options


def read_settings(pip: list[str]) -> dict[str, str]:
    """What `pip install` would use, from its configuration files and the PIP_ variables."""
    utf8 = os.environ | {"PYTHONIOENCODING": "utf-8", "PIP_QUIET": "0"}
    listing = subprocess.run(
        [*pip, "config", "list"], capture_output=True, encoding="utf-8", env=utf8, check=True
    ).stdout
    settings = {}
    for section in ("global.", "install.", ":env:."):  # a later one outranks an earlier
        for line in listing.splitlines():
            key, _, value = line.partition("=")
            if key.startswith(section):
                settings[key.removeprefix(section)] = ast.literal_eval(value)
    return settings


def exists(place: str) -> bool:
    """False for a local folder that is missing: pip passes over one, and uv would stop."""
    parts = urlsplit(place)
    if parts.scheme in ("http", "https"):
        return True
    return os.path.exists(url2pathname(parts.path) if parts.scheme == "file" else place)


def without_blanks(variables: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in variables.items() if value}
