"""The real `nuqta serve` in a process of its own, and the real browser that opens it."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2
from playwright.sync_api import sync_playwright
from school import PASSWORD, Client

# Browsers treat localhost as secure, and a classroom's address is not.
SCHOOL_HOST = "school.test"


@dataclass
class Server:
    process: subprocess.Popen
    said: str

    @property
    def address(self):
        return re.search(r"Nuqta is at (\S+)", self.said)[1]

    @property
    def url(self):
        """For the browser."""
        return self.address.replace("127.0.0.1", SCHOOL_HOST)

    @property
    def invitation(self):
        return re.search(r"/welcome#(\S+)", self.said)[1]

    def connect(self):
        return httpx2.Client(
            base_url=self.address, trust_env=False, timeout=600, verify=False
        )  # no certificates to load

    def first_teacher(self):
        teacher = Client(self.connect())
        teacher.acceptInvitation(token=self.invitation, name="الأستاذ", username="first", password=PASSWORD)
        return teacher


@contextmanager
def served(folder, *options):
    command = [sys.executable, "-m", "nuqta", "serve", "--port", "0", *options]
    environment = os.environ | {"NUQTA_DATA_DIR": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", env=environment) as process:
        try:
            said = "".join(iter(lambda: _line(process), "Ctrl+C stops it.\n"))
            yield Server(process, said)
        finally:
            process.terminate()


def _line(process):
    line = process.stdout.readline()
    assert line, "the server stopped"
    return line


@contextmanager
def chromium():
    """The system's, or else the one that `playwright install chromium` fetched."""
    arguments = [f"--host-resolver-rules=MAP {SCHOOL_HOST} 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=arguments)


def sign_in(page, teacher):
    cookies = [{"name": name, "value": value} for name, value in teacher.http.cookies.items()]
    page.context.add_cookies([{**cookie, "domain": SCHOOL_HOST, "path": "/"} for cookie in cookies])
