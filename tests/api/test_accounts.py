from datetime import timedelta

from school import PASSWORD, YEAR, Client
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from nuqta.classroom import accounts
from nuqta.classroom.tables import Login, Teacher, now


def test_nobody_can_sign_in_before_the_first_link_is_used(visitor, invitation, refused):
    for username in ("admin", "None"):
        with refused("WRONG_PASSWORD"):
            visitor.signIn(username=username, password="")
    with refused("BAD_INVITATION"):
        visitor.acceptInvitation(token="", name="A", username="a", password=PASSWORD)


def test_invitation_works_once(teacher, visitor, invitation, engine, refused):
    assert teacher.me()["isAdmin"]
    with refused("BAD_INVITATION"):
        visitor.acceptInvitation(token=invitation, name="A", username="a", password=PASSWORD)
    with Session(engine) as db:
        assert accounts.invite_first_teacher(db) is None


def test_short_password_leaves_the_invitation_usable(visitor, invitation, refused):
    with refused("SHORT_PASSWORD"):
        visitor.acceptInvitation(token=invitation, name="A", username="a", password="short")
    assert visitor.invited(token=invitation)["username"] is None


def test_secrets_are_stored_only_as_hashes(teacher, engine):
    with Session(engine) as db:
        assert db.scalar(select(Teacher.password_hash)).startswith("$argon2id$")
        assert db.scalar(select(Login.token_hash)) != teacher.http.cookies["nuqta_teacher"]


def test_session_cookie_is_hidden_from_scripts_and_other_sites(teacher, connect):
    query = f'mutation {{ signIn(username: " FIRST ", password: "{PASSWORD}") }}'
    cookie = connect().post("/graphql", json={"query": query}).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert "Secure" not in cookie  # classrooms use plain HTTP


def test_signing_out_ends_the_session_on_the_server(teacher, connect):
    copy = Client(connect(cookies=dict(teacher.http.cookies)))
    assert copy.me()
    teacher.signOut()
    assert copy.me() is None


def test_session_expires(teacher, engine):
    with engine.begin() as connection:
        connection.execute(update(Login).values(expires_at=now() - timedelta(seconds=1)))
    assert teacher.me() is None


def test_new_password_ends_other_sessions(teacher, visitor, refused):
    visitor.signIn(username="first", password=PASSWORD)
    with refused("WRONG_PASSWORD"):
        teacher.changePassword(old="not the password", new="كلمة مرور طويلة")
    teacher.changePassword(old=PASSWORD, new="كلمة مرور طويلة")
    assert teacher.me()
    assert visitor.me() is None
    visitor.signIn(username="first", password="كلمة مرور طويلة")


def test_first_account_can_let_a_teacher_set_a_forgotten_password(teacher, colleague, visitor, refused):
    second = colleague.me()["id"]
    token = teacher.inviteAgain(teacherId=second)["url"].split("#")[1]
    with refused("USERNAME_TAKEN"):
        visitor.acceptInvitation(token=token, name="B", username="First", password=PASSWORD)
    visitor.acceptInvitation(token=token, name="B", username="second", password="another password")
    assert visitor.me()["id"] == second


def test_guessing_one_password_does_not_lock_out_other_teachers(teacher, colleague, visitor, refused):
    for _ in range(10):
        with refused("WRONG_PASSWORD"):
            visitor.signIn(username="first", password="a guess")
    with refused("TOO_MANY_TRIES"):
        visitor.signIn(username="first", password=PASSWORD)
    visitor.signIn(username="second", password=PASSWORD)
    assert visitor.me()["username"] == "second"


def test_class_behind_one_address_can_mistype_but_not_guess_codes(give, visitor, refused):
    given = give(YEAR, size=60)
    for pupil in given.pupils:
        for _ in range(4):
            with refused("WRONG_CODE"):
                visitor.joinByCode(link=given.link, code="1")
        visitor.joinByCode(link=given.link, code=pupil["code"])
    writing = given.pupil(0)
    for _ in range(60):
        with refused("WRONG_CODE"):
            visitor.results(link=given.link, code="1")
    with refused("TOO_MANY_TRIES"):
        visitor.joinByCode(link=given.link, code="1")
    assert writing.write({given.questions[0]: "1956"}, submits=True)["ending"] == "BY_PUPIL"
