"""What can go wrong."""

from typing import Any


class ClientError(Exception):
    """The base of every error that the client raises."""


class Problem(ClientError):
    """The server said no. Match on `code`; docs/reference/api.md lists them."""

    def __init__(self, status: int, fields: dict[str, Any]) -> None:
        self.status = status
        self.code: str = fields.get("code", "")
        self.detail: str = fields.get("detail", f"the server answered {status}")
        self.reason: str = fields.get("reason", "")
        super().__init__(self.detail)


class Unreachable(ClientError):
    """The server did not answer for as long as the client was willing to wait."""


class BadReceipt(ClientError):
    """The server's acknowledgement does not prove that it stored what was sent."""
