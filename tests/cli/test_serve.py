import os
import socket
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest
import school
from served import served

from nuqta.api.server import lan_address
from nuqta.errors import NuqtaError


def test_first_start_is_on_loopback_and_work_survives_a_killed_server(tmp_path):
    with served(tmp_path) as server:
        assert server.address.startswith("http://127.0.0.1:")
        assert "--lan" in server.said
        given = school.give(server.first_teacher(), server.connect, school.YEAR)
        given.pupil(0).write({given.questions[0]: "1956"}, submits=True)
        exams = given.teacher.exams()
        server.process.kill()
    with served(tmp_path) as server:
        assert "/welcome" not in server.said
        given.teacher = school.Client(server.connect())
        given.teacher.signIn(username="first", password=school.PASSWORD)
        assert (given.teacher.exams(), given.scores()) == (exams, [2])


def test_forgotten_first_password_is_set_again_from_the_terminal(tmp_path):
    with served(tmp_path, "--no-example") as server:
        server.first_teacher().createExam(settings={"title": "Kept"})
    with served(tmp_path, "--new-password") as server:
        assert [exam["settings"]["title"] for exam in server.first_teacher().exams()] == ["Kept"]


def test_links_carry_the_address_for_phones(tmp_path):
    with served(tmp_path, "--url", "http://School.test:8000/", "--no-example") as server:
        teacher = server.first_teacher()
        assert teacher.exams() == []
        given = school.give(teacher, server.connect, school.CITY)
        assert teacher.sittingLink(sittingId=given.sitting)["url"] == f"http://school.test:8000/e/{given.link}"


def test_address_for_phones_is_the_real_network_s(monkeypatch):
    def adapters(**addresses):
        rows = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: rows)

    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.3", wlan0="192.168.1.20", six=("::1", 0, 0))
    assert lan_address() == "192.168.1.20"
    adapters(lo="127.0.0.1")
    with pytest.raises(NuqtaError, match="no network"):
        lan_address()


@pytest.mark.parametrize(
    ("options", "cause"), [([], "--port"), (["--url", "school"], "--url"), (["--lan", "--host", "::1"], "not both")]
)
def test_start_that_cannot_work_gives_one_line(tmp_path, options, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [sys.executable, "-m", "nuqta", "serve", "--port", str(taken.getsockname()[1]), *options]
        environment = os.environ | {"NUQTA_DATA_DIR": str(tmp_path)}
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, check=False)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert cause in done.stderr
