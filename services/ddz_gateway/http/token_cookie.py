"""The page's cookies: a copy of its token, and a name for its browser.

Safari clears a page's own storage after a week away, and leaves these. Neither authorises anything:
one route gives the token back to the page, and the browser's name only gives it password tries of
its own. They are read and written only for a request with `X-DDZ-Token`, which a browser lets no
other origin send. So another site can neither use a player's account nor plant its own.
"""

import re
import secrets
from typing import Annotated

from fastapi import Depends, Request, Response

_NAME = "ddz_token"
_DEVICE_NAME = "ddz_device"
# The longest that browsers allow. Each visit renews it.
_LIFETIME_SECONDS = 400 * 86_400


class TokenCookie:
    def __init__(self, request: Request, response: Response) -> None:
        headers = request.headers
        self._request = request
        self._response = response
        # The second test holds even where a proxy in front allows every origin every header.
        self._is_from_page = (
            "x-ddz-token" in headers
            and headers.get("sec-fetch-site", "same-origin") == "same-origin"
        )

    def read(self) -> str | None:
        return self._request.cookies.get(_NAME) if self._is_from_page else None

    def keep(self, token: str) -> None:
        self._write(_NAME, token, _LIFETIME_SECONDS)

    def clear(self) -> None:
        self._write(_NAME, "", 0)

    def device(self) -> str | None:
        """A random name that outlasts signing out. Asking for it sets or renews it."""
        kept = self._request.cookies.get(_DEVICE_NAME, "")
        device = kept if re.fullmatch(r"[0-9a-f]{32}", kept) else secrets.token_hex(16)
        self._write(_DEVICE_NAME, device, _LIFETIME_SECONDS)
        return device if self._is_from_page else None

    def _write(self, name: str, value: str, seconds: int) -> None:
        if not self._is_from_page:
            return
        # A caller who lies about the scheme changes only their own cookie.
        scheme = self._request.headers.get("x-forwarded-proto", self._request.url.scheme)
        self._response.set_cookie(
            name, value, seconds, httponly=True, samesite="strict", secure=scheme == "https"
        )


async def _token_cookie(request: Request, response: Response) -> TokenCookie:
    return TokenCookie(request, response)


Cookie = Annotated[TokenCookie, Depends(_token_cookie)]
