"""Serves a page as it was built from web/. It may load nothing but its own files."""

import base64
import gzip
import hashlib
import html
import json
import re
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

_POLICY = (
    "default-src 'none'; script-src 'self' {boot_script}; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_INLINE_SCRIPT = re.compile(rb"<script>(.*?)</script>", re.DOTALL)


@dataclass(frozen=True)
class _File:
    plain: bytes
    compressed: bytes
    media_type: str
    cache_control: str

    @classmethod
    def read(cls, path: Path, site_name: str | None) -> "_File":
        content = _with_site_name(path, site_name) if site_name else path.read_bytes()
        compressed = gzip.compress(content, compresslevel=6)
        return cls(content, compressed, _MEDIA_TYPES[path.suffix], _cache_control(path))


def _with_site_name(path: Path, name: str) -> bytes:
    """It is in the page itself, so that a tab and a link's preview never show another."""
    content = path.read_bytes()
    if path.suffix == ".webmanifest":
        return json.dumps(json.loads(content) | {"name": name, "short_name": name}).encode()
    if path.suffix == ".html":
        escaped = html.escape(name)
        tags = f'<title>{escaped}</title><meta name="application-name" content="{escaped}" />'
        return re.sub(rb"<title>.*?</title>", lambda _: tags.encode(), content, count=1)
    return content


def _cache_control(path: Path) -> str:
    # An asset has a digest in its name. The page names them, so it is fetched on every visit.
    if path.parent.name == "assets":
        return "max-age=31536000, immutable"
    return "no-cache" if path.suffix == ".html" else "max-age=86400"


def _inline_script_hashes(page: bytes) -> str:
    digests = (hashlib.sha256(script).digest() for script in _INLINE_SCRIPT.findall(page))
    return " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)


class WebFiles:
    def __init__(self, folder: Path, site_name: str | None = None) -> None:
        self._files = {
            f"/{path.relative_to(folder).as_posix()}": _File.read(path, site_name)
            for path in folder.rglob("*")
            if path.suffix in _MEDIA_TYPES
        }
        page = self._files.get("/index.html")
        if page:
            self._files["/"] = page
        boot_script = _inline_script_hashes(page.plain if page else b"")
        self._headers = {
            "Content-Security-Policy": _POLICY.format(boot_script=boot_script),
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Vary": "Accept-Encoding",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._respond(Request(scope))(scope, receive, send)

    def _respond(self, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            raise HTTPException(HTTPStatus.METHOD_NOT_ALLOWED)
        path = request.scope["path"]
        file = self._files.get(path)
        if file is None:
            unbuilt = "The page has not been built. Run `make page`, and restart the server."
            raise HTTPException(HTTPStatus.NOT_FOUND, unbuilt if path == "/" else None)
        headers = self._headers | {"Cache-Control": file.cache_control}
        if "gzip" not in request.headers.get("Accept-Encoding", ""):
            return Response(file.plain, headers=headers, media_type=file.media_type)
        headers["Content-Encoding"] = "gzip"
        return Response(file.compressed, headers=headers, media_type=file.media_type)
