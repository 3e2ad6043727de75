"""Students, assignments, teams, attempts and marks, each in a table of its own."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import context, op

from grader.gradebook.migrations.format_0002.rows import OLD_TABLES, NewRows

revision, down_revision = "0003", "0002"

# Each table's columns after `id`, by type. A name that ends in ? may be null.
POINTS = {"text": "item", "float": "points? out_of?"}
DECISION = {"text": "item comment source author at", "float": "points? out_of?"}
RESULTS = {
    "text": "digest exercise version at status",
    "float": "share?",
    "json": "environment report",
    "bytes": "examples",
    "bool": "is_outdated",
    "id": "assignment_id",
}
TABLES = {
    "assignments": {
        "text": "name files_digest",
        "bool": "is_open is_released",
        "json": "exercises problems names",
    },
    "students": {"text": "name number key status", "bool": "is_kept_apart", "id": "joined_to_id?"},
    "identities": {
        "text": "kind system value",
        "bool": "is_current",
        "id": "student_id assignment_id?",
    },
    "links": {"text": "role staff_name token?", "id": "student_id?"},
    "rosters": {"text": "name digest", "bytes": "content", "id": "assignment_id?"},
    "participants": {
        "text": "roster_key roster_group roster_time roster_due draft_time?",
        "json": "extensions",
        "bool": "has_seen_results is_draft works_alone",
        "id": "assignment_id student_id",
    },
    "teams": {"text": "name", "id": "assignment_id"},
    "memberships": {
        "bool": "joined_later has_left",
        "int": "joined_after",
        "json": "kept_attempts kept_extensions extensions_left_behind",
        "id": "assignment_id team_id student_id",
    },
    "attempts": {
        "text": "system sender_id sender_name sender_key time roster_time digest problem",
        "bool": "is_forgotten is_late? is_our_fault",
        "int": "batch serial",
        "json": "listed_times? files",
        "id": "assignment_id student_id team_id?",
    },
    "results": RESULTS,
    "checks": RESULTS,
    "rubric_lines": POINTS | {"text": "item text", "bool": "is_removed", "id": "assignment_id"},
    "marks": DECISION | {"id": "assignment_id attempt_id? student_id?"},
    "overrides": DECISION
    | {"text": f"{DECISION['text']} digest", "id": "assignment_id student_id"},
    "choices": {"json": "among", "id": "assignment_id attempt_id?"},
    "kept_scores": {"text": "digest exercise", "float": "share", "id": "assignment_id"},
    "recorded_grades": {
        "text": "digest",
        "float": "total? out_of?",
        "bool": "has_had_total",
        "json": "scores",
        "id": "assignment_id student_id",
    },
    "log": {
        "text": "kind student_key item reason author at",
        "float": "points?",
        "id": "assignment_id? student_id?",
    },
    "changes": {
        "text": "student_key",
        "float": "before? before_out_of? after? after_out_of?",
        "json": "scores",
        "id": "entry_id student_id",
    },
}
TYPES = {
    "text": sa.Text,
    "bool": sa.Boolean,
    "int": sa.Integer,
    "id": sa.Integer,
    "float": sa.Float,
    "json": sa.JSON,
    "bytes": sa.LargeBinary,
}
REFERS_TO = {"joined_to_id": "students", "entry_id": "log"}
UNIQUE = {("assignments", "name"), ("links", "token")}


def upgrade() -> None:
    connection, schema = op.get_bind(), sa.MetaData()
    schema.reflect(connection)
    old = {
        name: list(connection.execute(schema.tables[name].select().order_by(sa.text("rowid"))))
        for name in (*OLD_TABLES, "links")
    }
    exercises = defaultdict(list)
    graded = (
        "SELECT assignment, exercise FROM results UNION SELECT assignment, exercise FROM checks"
    )
    for assignment, exercise in connection.exec_driver_sql(graded):
        exercises[assignment].append(exercise)
    new = NewRows(context.config.attributes["folder"], old, exercises).tables

    for name in old:
        op.drop_table(name)
    for name in ("results", "checks"):
        op.drop_index(f"{name}_by_work")
        op.rename_table(name, f"old_{name}")
    for name, columns in TABLES.items():
        op.bulk_insert(_create(name, columns), new[name])
    ticks = op.create_table(
        "ticks",
        sa.Column("mark_id", sa.Integer, sa.ForeignKey("marks.id"), primary_key=True),
        sa.Column("line_id", sa.Integer, sa.ForeignKey("rubric_lines.id"), primary_key=True),
    )
    op.bulk_insert(ticks, new["ticks"])
    for name in ("results", "checks"):
        same = "digest, exercise, version, at, status, share, environment, report, examples"
        same += ", is_outdated"
        op.execute(
            f"INSERT INTO {name} (id, assignment_id, {same}) SELECT old.id, assignments.id, {same} "
            f"FROM old_{name} AS old JOIN assignments ON assignments.name = old.assignment"
        )
        op.drop_table(f"old_{name}")
        op.create_index(f"{name}_by_work", name, ["assignment_id", "digest", "exercise"])


def _create(table: str, names: dict[str, str]) -> sa.Table:
    columns: list[sa.Column[Any]] = [sa.Column("id", sa.Integer, primary_key=True)]
    for kind, listed in names.items():
        for spelt in listed.split():
            name = spelt.rstrip("?")
            target = REFERS_TO.get(name, f"{name.removesuffix('_id')}s")
            keys = [sa.ForeignKey(f"{target}.id")] if kind == "id" else []
            options: dict[str, Any] = {"nullable": spelt != name, "unique": (table, name) in UNIQUE}
            is_indexed = kind == "id" and names is not RESULTS
            columns.append(sa.Column(name, TYPES[kind], *keys, index=is_indexed, **options))
    return op.create_table(table, *columns)
