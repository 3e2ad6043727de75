"""One sandboxed process, asked one thing at a time. Nothing that it sends is trusted."""

import contextlib
import os
import tempfile
from typing import Self

import msgspec
import psutil

from grader.sandbox import refusals
from grader.sandbox.hosts import ForkServer, SandboxError, SpareProcesses, library_path
from grader.sandbox.protocol import (
    HEADER,
    MAX_VALUE_BYTES,
    REFUSED,
    Describe,
    Failure,
    Open,
    Reply,
    Request,
    frame,
)
from grader.sandbox.scratch import remove_folder
from grader.sandbox.watchdog import TICK_SECONDS, Stopped, Watchdog

OPEN_SECONDS = 60
MAX_REPLY_BYTES = 2**16
MAX_OUTLINE_BYTES = 2**24
READ_AHEAD = 2**13
LAST_WORDS_BYTES = 2**15
REPLY = msgspec.json.Decoder(Reply)


class Process:
    def __init__(self, host: ForkServer | SpareProcesses, request: Open) -> None:
        self._host, self.loaded = host, host.loaded
        self._closed, self._turn, self._unread = False, 0, bytearray()
        try:
            self._errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self.pid, self._channel, self._scratch = host.start(self._errors.fileno())
            self._watchdog = Watchdog(self.pid, self._scratch)
            self._channel.settimeout(TICK_SECONDS)
            failure = self.ask(request, OPEN_SECONDS)[0].failure
        except (Stopped, OSError, psutil.Error) as error:
            raise SandboxError(f"A sandboxed process could not start: {error}") from None
        if failure:
            self.close()
            raise SandboxError(f"A sandboxed process could not start: {failure.message}")
        self._watchdog.follow()

    @property
    def seconds_used(self) -> float:
        """What the last request was charged."""
        return self._watchdog.used()

    def ask(self, request: Request, seconds: float, value: bytes = b"") -> tuple[Reply, bytes]:
        """Raises Stopped, having ended the process, if it dies or passes a limit."""
        try:
            self._watchdog.start(seconds)
            self._turn += 1
            self._send(frame(self._turn, request, value))
            turn, text_size, value_size = HEADER.unpack(self._receive(HEADER.size))
            limit = MAX_OUTLINE_BYTES if isinstance(request, Describe) else MAX_REPLY_BYTES
            if turn != self._turn or text_size > limit or value_size > MAX_VALUE_BYTES:
                raise Stopped("crashed", "wrote to the grader's own channel")
            data = self._receive(text_size + value_size)
            reply = REPLY.decode(data[:text_size])
            if reply.failure and reply.failure.kind == REFUSED:
                pretended = Failure("Exception", reply.failure.message, reply.failure.trace)
                reply.failure = _if_genuine(reply.failure) or pretended
            return reply, data[text_size:]
        except Stopped:
            self.close()
            raise
        except (OSError, EOFError, ValueError, RecursionError, msgspec.DecodeError, psutil.Error):
            refusal = _if_genuine(refusals.of_crash(self._last_words()))
            self.close()
            # A child dies with the fork server. That raises here, as our fault and not theirs.
            self._host.load(set())
            raise Stopped("crashed", "crashed or ended the Python interpreter", refusal) from None

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._watchdog.kill()
            self._channel.close()
            self._errors.close()
            remove_folder(self._scratch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _last_words(self) -> str:
        if self._closed:
            return ""
        self._errors.seek(max(0, os.fstat(self._errors.fileno()).st_size - LAST_WORDS_BYTES))
        return self._errors.read(LAST_WORDS_BYTES).decode(errors="replace")

    def _send(self, data: bytes) -> None:
        rest = memoryview(data)
        while rest:
            self._watchdog.tick()
            with contextlib.suppress(TimeoutError):
                rest = rest[self._channel.send(rest) :]

    def _receive(self, size: int) -> bytes:
        """It reads ahead, so that a short reply takes one system call."""
        while len(self._unread) < size:
            self._watchdog.tick()
            with contextlib.suppress(TimeoutError):
                piece = self._channel.recv(max(size - len(self._unread), READ_AHEAD))
                if not piece:
                    raise EOFError
                self._unread += piece
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data


def _if_genuine(refusal: Failure | None) -> Failure | None:
    return refusal if refusal and refusals.is_genuine(refusal, library_path()) else None
