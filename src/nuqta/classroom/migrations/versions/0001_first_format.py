"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "teacher",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("username", sa.String()),
        sa.Column("password_hash", sa.String()),
        sa.Column("is_admin", sa.Boolean(), nullable=False),
        sa.Column("invitation_hash", sa.String()),
        sa.Column("invited_until", sa.DateTime()),
        sa.PrimaryKeyConstraint("id", name="pk_teacher"),
        sa.UniqueConstraint("invitation_hash", name="uq_teacher_invitation_hash"),
        sa.UniqueConstraint("username", name="uq_teacher_username"),
    )
    op.create_table(
        "exam",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.String(), nullable=False),
        sa.Column("instructions", sa.String(), nullable=False),
        sa.Column("mode", sa.String(20), nullable=False),
        sa.Column("allows_names", sa.Boolean(), nullable=False),
        sa.Column("scale", sa.Double(), nullable=False),
        sa.Column("deleted_at", sa.DateTime()),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.Column("graded", sa.Integer(), nullable=False),
        sa.Column("grading_progress", sa.Double(), nullable=False),
        sa.Column("grading_failed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["teacher_id"], ["teacher.id"], name="fk_exam_teacher_id"),
        sa.PrimaryKeyConstraint("id", name="pk_exam"),
    )
    op.create_index("ix_exam_teacher_id", "exam", ["teacher_id"], unique=False)
    op.create_table(
        "image",
        sa.Column("token", sa.String(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.Column("webp", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["teacher_id"], ["teacher.id"], name="fk_image_teacher_id"),
        sa.PrimaryKeyConstraint("token", name="pk_image"),
    )
    op.create_index("ix_image_teacher_id", "image", ["teacher_id"], unique=False)
    op.create_table(
        "login",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["teacher_id"], ["teacher.id"], name="fk_login_teacher_id"),
        sa.PrimaryKeyConstraint("token_hash", name="pk_login"),
    )
    op.create_index("ix_login_teacher_id", "login", ["teacher_id"], unique=False)
    op.create_table(
        "school_class",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("deleted_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["teacher_id"], ["teacher.id"], name="fk_school_class_teacher_id"),
        sa.PrimaryKeyConstraint("id", name="pk_school_class"),
    )
    op.create_index("ix_school_class_teacher_id", "school_class", ["teacher_id"], unique=False)
    op.create_table(
        "pupil",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("code", sa.String(), nullable=False),
        sa.Column("is_unlisted", sa.Boolean(), nullable=False),
        sa.Column("deleted_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["class_id"], ["school_class.id"], name="fk_pupil_class_id"),
        sa.PrimaryKeyConstraint("id", name="pk_pupil"),
        sa.UniqueConstraint("class_id", "code", name="uq_pupil_class_id_code"),
    )
    op.create_table(
        "question",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("deleted_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["exam_id"], ["exam.id"], name="fk_question_exam_id"),
        sa.PrimaryKeyConstraint("id", name="pk_question"),
    )
    op.create_index("ix_question_exam_id", "question", ["exam_id"], unique=False)
    op.create_table(
        "sitting",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("exam_id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("link", sa.String(), nullable=False),
        sa.Column("stage", sa.String(20), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["school_class.id"], name="fk_sitting_class_id"),
        sa.ForeignKeyConstraint(["exam_id"], ["exam.id"], name="fk_sitting_exam_id"),
        sa.PrimaryKeyConstraint("id", name="pk_sitting"),
        sa.UniqueConstraint("exam_id", "class_id", name="uq_sitting_exam_id_class_id"),
        sa.UniqueConstraint("link", name="uq_sitting_link"),
    )
    op.create_index("ix_sitting_class_id", "sitting", ["class_id"], unique=False)
    op.create_table(
        "attempt",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("sitting_id", sa.Integer(), nullable=False),
        sa.Column("pupil_id", sa.Integer(), nullable=False),
        sa.Column("ending", sa.String(20)),
        sa.Column("submitted_at", sa.DateTime()),
        sa.ForeignKeyConstraint(["pupil_id"], ["pupil.id"], name="fk_attempt_pupil_id"),
        sa.ForeignKeyConstraint(["sitting_id"], ["sitting.id"], name="fk_attempt_sitting_id"),
        sa.PrimaryKeyConstraint("id", name="pk_attempt"),
        sa.UniqueConstraint("sitting_id", "pupil_id", name="uq_attempt_sitting_id_pupil_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_attempt_pupil_id", "attempt", ["pupil_id"], unique=False)
    op.create_table(
        "revision",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("earlier", sa.JSON(), nullable=False),
        sa.Column("scaled_own_marks", sa.Boolean(), nullable=False),
        sa.Column("released", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["question_id"], ["question.id"], name="fk_revision_question_id"),
        sa.PrimaryKeyConstraint("id", name="pk_revision"),
    )
    op.create_index("ix_revision_question_id", "revision", ["question_id"], unique=False)
    op.create_table(
        "answer",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("attempt_id", sa.Integer(), nullable=False),
        sa.Column("question_id", sa.Integer(), nullable=False),
        sa.Column("text", sa.String()),
        sa.Column("edited_at", sa.Double(), nullable=False),
        sa.Column("late_text", sa.String()),
        sa.Column("late_at", sa.DateTime()),
        sa.Column("other_text", sa.String()),
        sa.Column("teacher_score", sa.Double()),
        sa.Column("teacher_comment", sa.String(), nullable=False),
        sa.Column("explanation", sa.String()),
        sa.Column("is_apart", sa.Boolean(), nullable=False),
        sa.Column("suggested", sa.Double()),
        sa.Column("suggestion", sa.String()),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("needs_review", sa.Boolean(), nullable=False),
        sa.Column("group_number", sa.Integer()),
        sa.Column("mark_next", sa.Integer()),
        sa.Column("appeal", sa.String()),
        sa.Column("is_appeal_settled", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempt.id"], name="fk_answer_attempt_id"),
        sa.ForeignKeyConstraint(["question_id"], ["question.id"], name="fk_answer_question_id"),
        sa.PrimaryKeyConstraint("id", name="pk_answer"),
        sa.UniqueConstraint("attempt_id", "question_id", name="uq_answer_attempt_id_question_id"),
    )
    op.create_index("ix_answer_question_id", "answer", ["question_id"], unique=False)
    op.create_table(
        "seat",
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("attempt_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempt.id"], name="fk_seat_attempt_id"),
        sa.PrimaryKeyConstraint("token_hash", name="pk_seat"),
    )
    op.create_index("ix_seat_attempt_id", "seat", ["attempt_id"], unique=False)
    op.create_index("ix_seat_expires_at", "seat", ["expires_at"], unique=False)
    op.create_table(
        "mark_change",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("answer_id", sa.Integer(), nullable=False),
        sa.Column("teacher_id", sa.Integer()),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("cause", sa.String(20), nullable=False),
        sa.Column("before", sa.Double()),
        sa.Column("after", sa.Double()),
        sa.Column("out_of", sa.Double(), nullable=False),
        sa.Column("own_before", sa.Double()),
        sa.Column("own_after", sa.Double()),
        sa.Column("decision", sa.String()),
        sa.ForeignKeyConstraint(["answer_id"], ["answer.id"], name="fk_mark_change_answer_id"),
        sa.ForeignKeyConstraint(["teacher_id"], ["teacher.id"], name="fk_mark_change_teacher_id"),
        sa.PrimaryKeyConstraint("id", name="pk_mark_change"),
    )
    op.create_index("ix_mark_change_answer_id", "mark_change", ["answer_id"], unique=False)
    op.create_index("ix_mark_change_decision", "mark_change", ["decision"], unique=False)
