"""What imports need to know a pupil, a row and a column again."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("pupil", sa.Column("school_code", sa.String(), nullable=False, server_default=""))
    op.add_column("pupil", sa.Column("email", sa.String(), nullable=False, server_default=""))
    op.add_column("attempt", sa.Column("imported_row", sa.String()))
    op.add_column("question", sa.Column("imported_column", sa.String()))
