import os

from fastapi import Request

from fairtable_gateway.webapp import static_files


def test_a_chunk_is_looked_for_only_in_its_folder():
    assert (static_files.FOLDER / "chunks" / "../app.js").is_file()
    assert static_files.chunk("../app.js") is None


def test_a_rebuilt_file_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setattr(static_files, "FOLDER", tmp_path)
    file, request = static_files.PageFile("app.js", "text/javascript"), Request({"type": "http", "headers": []})
    (tmp_path / "app.js").write_text("one")
    first = file.response(request)
    (tmp_path / "app.js").write_text("two")
    os.utime(tmp_path / "app.js", (1, 1))
    second = file.response(request)
    assert (first.body, second.body) == (b"one", b"two")
    assert first.headers["ETag"] != second.headers["ETag"]
