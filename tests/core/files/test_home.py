"""Where Woundbox keeps things, and where it suggests that exports go."""

import platformdirs

from woundbox.core.files.home import Home


def test_an_export_is_not_suggested_in_a_folder_that_nobody_looks_in(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path)
    monkeypatch.delenv("WOUNDBOX_HOME", raising=False)
    usual, portable = Home.find(), Home.under(tmp_path / "stick")
    assert usual.exports_beside(usual.sheets.resolve() / "Ada.wbsheet") == tmp_path
    assert usual.exports_beside(tmp_path / "game" / "Ada.wbsheet") == tmp_path / "game"
    assert portable.exports_beside(portable.sheets / "Ada.wbsheet") == portable.sheets
