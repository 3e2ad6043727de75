"""The requests that a sandboxed process serves, and its replies.

A frame is a turn number, two lengths, a JSON message and an encoded value. `Open` comes first, and
`Describe` before any `Run`: only those replies cannot have been written by student code.
"""

import struct
from typing import Literal

import msgspec

from grader.submission.documents import Document, Location
from grader.submission.outline import Outline

HEADER = struct.Struct("!III")
MAX_TEXT = 2_000
MAX_VALUE_BYTES = 4 * 2**20
SKIPPED = "Not run while grading: "
CALLS = "calls"  # the facet of a function, which is read by calling it
NOT_SET = "NotDefined"  # the kind of failure where there is no such variable or function
REFUSED = "Refused"  # the kind of failure where the sandbox stood in a library's way
OUR_PACKAGES = ("reference", "exercises", "grader")


class Open(msgspec.Struct, tag=True):
    """Fill the scratch folder and confine the process."""

    documents: list[Document]
    files: dict[str, bytes]


class Prove(msgspec.Struct, tag=True):
    """Try what confinement must stop, on files of the grader's own."""

    unreadable: list[str]
    unwritable: str


class Describe(msgspec.Struct, tag=True):
    """Outline each document."""


class Analysis(msgspec.Struct):
    """What a run needs whose statements do the work, as a lab's do.

    The calls of the `recorded` functions are noted. A master sets that, even to an empty list.
    """

    data_files: list[str]
    seed: int = 0
    recorded: list[str] | None = None


class Prepare(msgspec.Struct, tag=True):
    """Get ready to run one document. A `lean` run draws no plots and trims helper modules."""

    document: str
    answers: list[str]
    watched: list[str]
    lean: bool
    analysis: Analysis | None = None


class Run(msgspec.Struct, tag=True):
    statement: int


class Probe(msgspec.Struct, frozen=True):
    """How a call for diagnosis differs from a graded one.

    `salt` changes the random seed. Under `strict`, numpy raises where it would give NaN. `edit`
    picks one of the edits of the `editable` definitions, which the first such call lists.
    """

    salt: int = 0
    strict: bool = False
    editable: tuple[int, ...] = ()
    edit: int | None = None


class Call(msgspec.Struct, tag=True):
    """Call an answer. The frame's value holds the arguments; they also seed randomness."""

    name: str
    forbid: list[str]
    probe: Probe = Probe()


class Read(msgspec.Struct, tag=True):
    """Send a variable, or that facet of it if it is a model. The frame's value is its probe."""

    name: str
    facet: str


class MakeProbe(msgspec.Struct, tag=True):
    """Send the probe for one of the master's functions or models."""

    name: str


class Assign(msgspec.Struct, tag=True):
    """Give one of the master's variables the frame's value."""

    name: str


class TakePicture(msgspec.Struct, tag=True):
    """Send the open figures as a PNG, and close them."""


class Execute(msgspec.Struct, tag=True):
    """Run a cell as a kernel would. The reply's value is its list of `Output`, in JSON."""

    source: str
    seconds: float


class Output(msgspec.Struct):
    kind: Literal["stdout", "stderr", "warning", "display", "result", "error"]
    text: str = ""
    name: str = ""
    data: dict[str, str] = {}


Request = (
    Open
    | Prove
    | Describe
    | Prepare
    | Run
    | Call
    | Read
    | MakeProbe
    | Assign
    | TakePicture
    | Execute
)


class Failure(msgspec.Struct, frozen=True):
    """An exception. `trace` has the student's own frames, and `name` what was not found."""

    kind: str
    message: str
    trace: tuple[Location, ...] = ()
    name: str = ""

    def at(self, statement: Location) -> "Failure":
        """Placed there, if it has no frame of its own."""
        return msgspec.structs.replace(self, trace=self.trace or (statement,))


class Reply(msgspec.Struct, omit_defaults=True):
    """After a `Call` without a failure, the frame's value is what the function returned."""

    failure: Failure | None = None
    printed: str = ""
    changed_input: bool = False
    outlines: list[list[Outline]] = []
    breaches: list[str] = []
    mended: tuple[Location, str] | None = None  # the fault that an edit would mend
    is_last_edit: bool = False
    wanted_files: list[str] = []  # that a master's statement looked for, and was not given


def frame(turn: int, message: msgspec.Struct, value: bytes) -> bytes:
    text = msgspec.json.encode(message)
    return HEADER.pack(turn, len(text), len(value)) + text + value
