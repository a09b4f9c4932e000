"""The real command in its own process, behind pipes or a terminal."""

import asyncio
import io
import os
import re
import shlex
import subprocess
from contextlib import redirect_stderr, redirect_stdout, suppress

from fairtable_cli.main import main
from tests.support.platform import FAIRTABLE, until


def fairtable(*words, **environment):
    command = [*FAIRTABLE, *map(str, words)]
    done = subprocess.run(command, input="", capture_output=True, text=True, env=os.environ | environment, timeout=120)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def fairtable_in_process(*words):
    """Much quicker, where the process itself is not the point."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            status = main([str(word) for word in words])
        except SystemExit as stopped:
            status = stopped.code
    return subprocess.CompletedProcess(words, status, out.getvalue(), err.getvalue())


def command_in(text, name):
    """The words of a command that was printed for a person to paste."""
    return shlex.split(re.findall(rf"fairtable {name} [^\r\n]*", text)[-1])[1:]


class Running:
    def __init__(self, process, reading, writing):
        self.process, self._reading, self._writing = process, reading, writing
        self._shown, self._seen, self._ended = b"", 0, False
        asyncio.get_running_loop().add_reader(reading, self._read)

    @property
    def text(self):
        return self._shown.decode(errors="replace")

    def type(self, keys):
        os.write(self._writing, keys.encode())

    def end_input(self):
        self.process.stdin.close()

    async def expect(self, pattern):
        """Waits for the next output that matches."""
        await until(lambda: self._ended or re.compile(pattern).search(self.text, self._seen))
        found = re.compile(pattern).search(self.text, self._seen)
        assert found, self.text
        self._seen = found.end()
        return found

    async def exit_code(self):
        await until(lambda: self._ended and self.process.poll() is not None)
        assert "Traceback" not in self.text, self.text
        return self.process.returncode

    def close(self):
        asyncio.get_running_loop().remove_reader(self._reading)
        self.process.kill()
        with self.process:
            if not self.process.stdout:
                os.close(self._reading)

    def _read(self):
        more = b""
        # A terminal whose program has gone gives an error instead of an end.
        with suppress(OSError):
            more = os.read(self._reading, 65536)
        self._shown, self._ended = self._shown + more, not more
        if self._ended:
            asyncio.get_running_loop().remove_reader(self._reading)


class Terminals:
    def __init__(self):
        self._running = []

    def piped(self, *words, **environment):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        process = subprocess.Popen([*FAIRTABLE, *map(str, words)], env=os.environ | environment, **pipes)
        self._running.append(Running(process, process.stdout.fileno(), process.stdin.fileno()))
        return self._running[-1]

    def typed(self, *words):
        ours, theirs = os.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        process = subprocess.Popen([*FAIRTABLE, *map(str, words)], env=os.environ | {"TERM": "xterm"}, **streams)
        os.close(theirs)
        self._running.append(Running(process, ours, ours))
        return self._running[-1]

    async def close(self):
        for running in self._running:
            running.close()


def says(outcome, status, *words):
    assert outcome[0] == status and all(word in outcome[1] for word in words), outcome
