"""Pictures are made by a process of their own, so that Pillow is never loaded into the gateway."""

import asyncio
import logging
import subprocess
import sys
from subprocess import PIPE

from fairtable_runtime.rpc import ApiError


async def output_of(module: str, *arguments: str, source: bytes, seconds: float) -> bytes:
    command = [sys.executable, "-P", "-m", module, *arguments]
    try:
        process = await asyncio.to_thread(lambda: subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE))
        try:
            output, complaint = await asyncio.to_thread(process.communicate, source, seconds)
        finally:
            # Also when the gateway stops, which would otherwise wait for the thread.
            process.kill()
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command, stderr=complaint)
    except (subprocess.SubprocessError, OSError) as error:
        logging.warning("a picture was not made: %s %s", error, getattr(error, "stderr", ""))
        raise ApiError("unavailable", "the picture could not be drawn; try again in a moment") from None
    if complaint:
        logging.warning("a picture was made, but with a complaint: %s", complaint[-2000:])
    return output
