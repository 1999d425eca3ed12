"""Run by Alembic, on the connection that `storage` hands it."""

from alembic import context

from nuqta.classroom.tables import Table

context.configure(context.config.attributes["connection"], target_metadata=Table.metadata, render_as_batch=True)
context.run_migrations()
