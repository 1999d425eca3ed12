"""A file on its way in or out."""

import base64
import re
from dataclasses import dataclass

from nuqta.classroom import checks
from nuqta.formats.files import Fault, File, FileError

LARGEST_UPLOAD = 20 * 2**20


@dataclass(kw_only=True)
class Transfer:
    name: str
    base64: str

    def file(self) -> File:
        name = checks.text(self.name, "name", checks.LONGEST_NOTE)
        try:
            data = base64.b64decode(self.base64, validate=True)
        except ValueError as error:
            raise FileError(Fault.UNREADABLE, f"{name} was not sent as base64.") from error
        if len(data) > LARGEST_UPLOAD:
            raise FileError(Fault.TOO_LARGE, f"{name} is larger than {LARGEST_UPLOAD // 2**20} MB. Split it.")
        return File(name, data)


def download(name: str, data: bytes) -> Transfer:
    return Transfer(name=re.sub(r'[\\/:*?"<>|\x00-\x1f]', " ", name), base64=base64.b64encode(data).decode())
