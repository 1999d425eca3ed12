"""What every request passes through: the check against cross-site requests, and the browser's safety headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    # Angular writes its components' styles inline. Scripts are never inline.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_BUILT_FILES = (".js", ".css", ".woff2")  # whose names change with their content


class Guards:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app, self._public_url = app, public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_built = scope["path"].endswith(_BUILT_FILES) and message["status"] in (200, 304)
                caching = "max-age=31536000, immutable" if is_built else "no-store"
                MutableHeaders(scope=message).update({**_HEADERS, "Cache-Control": caching})
            await send(message)

        is_allowed = scope["method"] in ("GET", "HEAD") or self._is_same_origin(Headers(scope=scope))
        app = self._app if is_allowed else PlainTextResponse("Requests from other sites are refused.", 403)
        return await app(scope, receive, with_headers)

    def _is_same_origin(self, headers: Headers) -> bool:
        """Browsers send the origin with every POST. Programs send none, and have no cookies but their own."""
        origin = headers.get("origin")
        return origin is None or origin == self._public_url or origin.partition("://")[2] == headers.get("host")
