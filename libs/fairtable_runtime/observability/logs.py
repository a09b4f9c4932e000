"""One line for each thing logged, as text or as JSON. Neither holds a token, a password or a private match's id."""

import json
import logging
import os
import re
import traceback
from datetime import UTC, datetime

from fairtable_runtime.observability import tracing

_SECRETS = re.compile(
    r"(?<=ft_)[\w-]{20,}"  # a token
    r"|(?<=://)[^/@\s]+(?=@)|(?<=password=)\S+"  # credentials in an address
    r"|\$argon2\S+|\b[0-9a-f]{64,}\b"  # hashes, keys and the dealer's secrets
    r"|(?<=[-t][0-9a-f]{8})[0-9a-f]{16}\b"  # enough of an id to find a match by, and too little to sit at it
)


def redacted(text: str) -> str:
    return _SECRETS.sub("…", text)


def in_words(error: BaseException) -> str:
    """For a log line. Many errors have no message, and some show only their class."""
    if isinstance(error, TimeoutError):
        return "no answer came in time"
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        return os.strerror(error.errno).lower()
    return str(error) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(error).__name__).lower()


class TextFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redacted(super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:
        return super().formatMessage(record).replace("\r", "\\r").replace("\n", "\\n")


class JsonFormatter(logging.Formatter):
    """An exception is given by its type and place alone: its words could quote a hand."""

    def __init__(self, service: str) -> None:
        super().__init__()
        self._service = service

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "service": self._service,
            "logger": record.name,
            # asyncio's further lines spell out a task, and with it the exception.
            "message": redacted(record.getMessage().partition("\n")[0]),
        }
        if trace := tracing.current():
            line["trace_id"] = trace.split("-")[1]
        if record.exc_info and (error := record.exc_info[1]):
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            line["error"] = type(error).__name__
            line["stack"] = [f"{f.filename}:{f.lineno} {f.name}" for f in traceback.extract_tb(error.__traceback__)]
        return json.dumps(line)


def start(service: str, style: str, level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(
        JsonFormatter(service) if style == "json" else TextFormatter(f"%(asctime)s {service} %(levelname)s %(message)s")
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.captureWarnings(True)
    for package in ("fairtable_runtime", f"fairtable_{service.partition('-')[0]}"):
        logging.getLogger(package).setLevel(level.upper())
