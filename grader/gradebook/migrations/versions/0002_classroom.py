"""Personal links, checks on public data, rubrics, and regrades that resume."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0002", "0001"


def upgrade() -> None:
    def texts(names: str) -> list[sa.Column[str]]:
        return [sa.Column(name, sa.Text, nullable=False) for name in names.split()]

    def number() -> sa.Column[int]:
        return sa.Column("id", sa.Integer, primary_key=True)

    def is_outdated() -> sa.Column[bool]:
        return sa.Column("is_outdated", sa.Boolean, nullable=False, server_default=sa.false())

    op.add_column("results", is_outdated())  # a regrade is still to reach it
    op.create_table(
        "links",
        number(),
        *texts("role person name"),
        sa.Column("ids", sa.JSON, nullable=False),
        sa.Column("token", sa.Text, unique=True),
        sa.Column("is_enrolled", sa.Boolean, nullable=False),
        sa.UniqueConstraint("role", "person"),
    )
    op.create_table(
        "checks",
        number(),
        *texts("assignment digest exercise version at status"),
        sa.Column("share", sa.Float),
        sa.Column("environment", sa.JSON, nullable=False),
        sa.Column("report", sa.JSON, nullable=False),
        sa.Column("examples", sa.LargeBinary, nullable=False),
        is_outdated(),
        sa.Index("checks_by_work", "assignment", "digest", "exercise"),
    )
    op.create_table(
        "rubrics",
        number(),
        *texts("assignment item text"),
        sa.Column("points", sa.Float),
        sqlite_autoincrement=True,  # a page that is still open may name a line that has gone
    )
