"""The loop that serves the grader's requests."""

import errno
import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

import msgspec
import numpy as np

from grader.authoring import models
from grader.authoring.values import Args, Opaque, fresh, invoke
from grader.sandbox import preload, wire
from grader.sandbox.inside import drift, libraries, probes, surroundings
from grader.sandbox.inside.data_files import DataFiles
from grader.sandbox.inside.editor import Editor
from grader.sandbox.inside.figures import take_picture
from grader.sandbox.inside.imports import ImportRules
from grader.sandbox.inside.program import Program
from grader.sandbox.inside.proof import breaches
from grader.sandbox.inside.tripwire import Forbidden, Tripwire
from grader.sandbox.protocol import (
    CALLS,
    HEADER,
    Assign,
    Call,
    Describe,
    Execute,
    Failure,
    MakeProbe,
    Open,
    Prepare,
    Prove,
    Read,
    Reply,
    Request,
    Run,
    TakePicture,
    frame,
)
from grader.submission.documents import Document
from grader.submission.outline import outline
from grader.submission.parsing import Statement, parse

REQUEST = msgspec.json.Decoder(Request)


class Worker:
    def __init__(self, scratch: str, confine: Callable[[str], None], shared: list[str]) -> None:
        self._scratch, self._confine, self._shared = scratch, confine, shared
        self._documents: dict[str, Document] = {}
        self._parsed: dict[str, list[Statement]] = {}
        self._output = surroundings.Output()
        self._editor: Editor | None = None
        self._recorder: probes.Recorder | None = None

    def serve(self, requests: BinaryIO, replies: BinaryIO) -> None:
        while header := requests.read(HEADER.size):
            turn, *sizes = HEADER.unpack(header)
            text, value = map(requests.read, sizes)
            replies.write(frame(turn, *self._answer(REQUEST.decode(text), value)))
            replies.flush()

    def _answer(self, request: Request, value: bytes) -> tuple[Reply, bytes]:
        match request:
            case Call():
                return self._call(request, value)
            case Execute():
                return Reply(), self._shell.execute(request)
            case Read() | MakeProbe() | Assign() | TakePicture():
                try:
                    return Reply(), self._inspect(request, value)
                except BaseException as error:
                    return Reply(self._program.failure(error)), b""
        return self._handle(request), b""

    @cached_property
    def _shell(self) -> ModuleType:
        return import_module(preload.SHELL)

    def _handle(self, request: Open | Prove | Describe | Prepare | Run) -> Reply:
        match request:
            case Open():
                return self._open(request)
            case Prove():
                return Reply(breaches=breaches(request))
            case Describe():
                outlines = [list(map(outline, self._parse(name))) for name in self._documents]
                return Reply(outlines=outlines)
            case Prepare():
                self._prepare(request)
                return Reply()
            case Run():
                failure = self._run(request.statement)
                if self._recorder:
                    self._recorder.watch()
                return Reply(
                    failure, wanted_files=self._data_files.wanted() if self._is_lab else []
                )

    def _run(self, statement: int) -> Failure | None:
        # A lab's own `np.random.seed` must carry over to the statements after it.
        surroundings.reset(self._output, None if self._is_lab else statement)
        if self._is_lab and not self._lean:
            drift.refuse_chained_assignment()
        try:
            with self._tripwire.armed(self._watched if self._is_lab else []):
                return self._program.run(statement)
        except Forbidden as error:
            return self._program.failure(error)

    def _open(self, request: Open) -> Reply:
        self._documents = {document.name: document for document in request.documents}
        modules = {d.name: d.text.encode() for d in request.documents if not d.is_notebook}
        try:
            os.umask(0o022)
            os.chmod(self._scratch, 0o755)  # for a separate user; its name cannot be guessed
            os.chdir(self._scratch)
            for name, content in (modules | request.files).items():
                _write(Path(self._scratch, name), content)
            tempfile.tempdir = self._scratch
            os.environ.update(HOME=self._scratch, TMPDIR=self._scratch)
            self._confine(self._scratch)
        except Exception as error:
            return Reply(Failure(type(error).__name__, str(error)))
        return Reply()

    def _parse(self, name: str) -> list[Statement]:
        if name not in self._parsed:
            self._parsed[name] = parse(self._documents[name])
        return self._parsed[name]

    def _prepare(self, request: Prepare) -> None:
        self._tripwire, self._lean = Tripwire(request.watched), request.lean
        libraries.adapt("\n".join(document.text for document in self._documents.values()))
        drift.watch_splits()
        self._program = Program(self._parse(request.document), request.answers, self._documents)
        surroundings.install(self._scratch, request.document, list(self._documents))
        ImportRules(
            self._scratch, self._documents, self._tripwire, request.lean, self._shared
        ).install()
        self._tripwire.wire_loaded_modules()
        self._is_lab, self._watched = bool(request.analysis), request.watched
        self._functions = request.answers
        if analysis := request.analysis:
            is_master = analysis.recorded is not None
            self._data_files = DataFiles(self._scratch, analysis.data_files, is_master)
            self._data_files.install(self._documents.values())
            surroundings.reseed(analysis.seed)
            if analysis.recorded:
                self._recorder = probes.Recorder(analysis.recorded, self._program.namespace)

    def _call(self, request: Call, payload: bytes) -> tuple[Reply, bytes]:
        given = wire.decode(payload, arguments=True)
        arguments = fresh(given)
        surroundings.reset(self._output, seed=zlib.crc32(payload, request.probe.salt))
        if not self._lean:  # so only for an answer that has been found wrong already
            drift.refuse_chained_assignment()
        reply, value = Reply(), b""
        try:
            with self._probing(request, given, reply), self._tripwire.armed(request.forbid):
                value = wire.encode(invoke(self._program.answer(request.name), arguments))
            reply.changed_input = any(map(surroundings.was_changed, given, arguments))
        except BaseException as error:
            reply.failure = self._program.failure(error)
        reply.printed = self._output.text
        return reply, value

    def _inspect(self, request: Read | MakeProbe | Assign | TakePicture, value: bytes) -> bytes:
        """Serve a request about what the statements so far have left behind."""
        program, namespace = self._program, self._program.namespace
        match request:
            case TakePicture():
                return take_picture()
            case MakeProbe(name) if self._recorder and name in self._functions:
                return self._recorder.probe(name)
            case MakeProbe(name):
                return probes.rows_for(program.variable(name), program.finished, namespace)
            case Assign(name):
                probes.assign(namespace, name, wire.decode(value))
                return b""
            case Read(name, facet) if facet == CALLS:
                with self._tripwire.armed(self._watched):
                    return wire.encode(
                        probes.results_of(program.answer(name), name, value, namespace)
                    )
        found, rows = program.variable(request.name), value and wire.decode(value, arguments=True)
        try:
            return wire.encode(models.read(found, request.facet, rows if value else None))
        except (wire.WireError, RecursionError):
            return wire.encode(Opaque(f"{type(found).__name__}, which is too large"))

    def _probing(self, request: Call, given: Args, reply: Reply) -> AbstractContextManager[None]:
        number = request.probe.edit
        if number is None:
            strict = np.errstate(all="raise", under="ignore")
            return strict if request.probe.strict else nullcontext()
        reply.is_last_edit = True  # in case they cannot be listed
        if self._editor is None:
            answer = self._program.answer(request.name)
            self._editor = self._program.editor(
                request.probe.editable, lambda: invoke(answer, fresh(given))
            )
        reply.mended = self._editor.fault(number)
        reply.is_last_edit = number == len(self._editor) - 1
        return self._editor.edited(number)


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        # A full disk is our fault. A name that no file can have is the submission's.
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS):
            raise
