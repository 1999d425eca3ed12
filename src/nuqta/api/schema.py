"""The GraphQL schema, its limits and its errors. `python -m nuqta.api.schema FILE` writes it out."""

import logging
import sys
from pathlib import Path
from typing import Any

import strawberry
from graphql import GraphQLError, GraphQLFormattedError
from strawberry.exceptions import MissingQueryError
from strawberry.extensions import MaxAliasesLimiter, MaxTokensLimiter, QueryDepthLimiter
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.tools import merge_types
from strawberry.types import ExecutionContext

from nuqta.api.account_fields import AccountMutations, AccountQueries
from nuqta.api.class_fields import ClassMutations, ClassQueries
from nuqta.api.context import Context
from nuqta.api.exam_fields import ExamMutations, ExamQueries
from nuqta.api.file_fields import FileMutations, FileQueries
from nuqta.api.marking_fields import MarkingMutations, MarkingQueries
from nuqta.api.pupil_fields import PupilMutations, PupilQueries
from nuqta.classroom.refusals import RefusalError
from nuqta.errors import ModelError
from nuqta.formats.files import FileError

MOST_TOKENS = 1000
MOST_ALIASES = 10
DEEPEST = 8

_log = logging.getLogger("nuqta")


class _Schema(strawberry.Schema):
    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """Strawberry would log every error, with the values that users sent."""


schema = _Schema(
    query=merge_types("Query", (AccountQueries, ClassQueries, ExamQueries, FileQueries, MarkingQueries, PupilQueries)),
    mutation=merge_types(
        "Mutation", (AccountMutations, ClassMutations, ExamMutations, FileMutations, MarkingMutations, PupilMutations)
    ),
    extensions=[
        lambda: MaxTokensLimiter(MOST_TOKENS),
        lambda: MaxAliasesLimiter(MOST_ALIASES),
        lambda: QueryDepthLimiter(DEEPEST),
    ],
)


def execute(query: str, variables: dict[str, Any] | None, operation: str | None, context: Context) -> dict[str, Any]:
    try:
        result = schema.execute_sync(query, variables, context, operation_name=operation)
    except (MissingQueryError, CannotGetOperationTypeError, InvalidOperationTypeError):
        return {"errors": [_formatted(GraphQLError("The request holds no query or mutation to run by that name."))]}
    return {"data": result.data} | ({"errors": list(map(_formatted, result.errors))} if result.errors else {})


def _formatted(error: GraphQLError) -> GraphQLFormattedError:
    """Every error has a code. A fault of the server's own is logged, and tells the client nothing."""
    cause, message = error.original_error, error.message
    extensions: dict[str, Any] = {"code": "BAD_REQUEST"}
    if isinstance(cause, RefusalError):
        extensions = {"code": cause.cause.name, **cause.details}
    elif isinstance(cause, FileError):
        extensions = {"code": "BAD_FILE", "fault": cause.fault.name, "row": cause.row}
    elif isinstance(cause, RecursionError) and not error.path:
        message = "The query is nested too deeply."
    elif cause and error.path:
        _log.error("%s failed", error.path[0], exc_info=cause)
        message = "The server failed. Nothing was changed. Its terminal has the cause."
        extensions = {"code": "NO_MODEL" if isinstance(cause, ModelError) else "SERVER_FAULT"}
    return {**error.formatted, "message": message, "extensions": extensions}


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(f"{schema}\n", encoding="utf-8", newline="\n")
