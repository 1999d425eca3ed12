import subprocess
import sys

import pytest

import nuqta
from nuqta.formats import texts

TEXT = "ذهب الولد إلى المدرسة.\r\nLine 2: رجع الولد من المدرسة\n"


def run(*arguments, given=b""):
    return subprocess.run([sys.executable, "-m", "nuqta", *arguments], input=given, capture_output=True, check=False)


def test_standard_input_keeps_its_line_endings():
    assert run("tashkeel", "--no-case-endings", given=TEXT.encode()).stdout.decode() == nuqta.diacritize(
        TEXT, case_endings=False
    )


def test_file_is_written_whole_and_never_over_its_input(tmp_path):
    (source := tmp_path / "in.txt").write_bytes(TEXT.encode("cp1256"))
    run("tashkeel", source, "-o", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_bytes().decode() == nuqta.diacritize(TEXT)
    assert b"also an input" in run("tashkeel", source, "-o", source).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1256"])
@pytest.mark.parametrize("chunk", [500, 502, 10**6])
def test_text_is_read_in_pieces_as_people_save_it(tmp_path, monkeypatch, encoding, chunk):
    monkeypatch.setattr(texts, "_CHUNK", chunk)
    (tmp_path / "a.txt").write_bytes((TEXT * 40).encode(encoding))
    assert "".join(texts.read_chunks(tmp_path / "a.txt")) == "\ufeff" * (encoding == "utf-8-sig") + TEXT * 40


def test_what_is_not_text_gets_one_line():
    done = run("tashkeel", given=b"PK\x03\x04\x00\x00\x00\xff\x00")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, b"", 1)


def test_corpus_is_cleaned(tmp_path):
    (tmp_path / "raw.txt").write_text("<p>مِنْ البَيْتِ</p>\nبلا شكل\n", encoding="utf-8")
    assert run("clean", tmp_path / "raw.txt").stdout.decode() == "مِنَ الْبَيْتِ\n"


def test_diacritizing_loads_no_training_library():
    code = "import sys, nuqta; nuqta.diacritize('كتب'); print({'torch', 'onnx', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
