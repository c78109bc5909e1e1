import json
import shutil
from pathlib import Path

import pytest

from woundbox.core.errors import Refusal
from woundbox.core.files.home import Home
from woundbox.core.live.links import Link, read_link
from woundbox.core.live.tokens import WATCHER, Tokens

RELEASED = Path(__file__).parents[2] / "formats" / "2" / "home" / "hosting"
ADA = "w7p5yBbtUkmMx-ihjyHN7g"


@pytest.fixture
def file(home):
    (path,) = shutil.copytree(RELEASED, home / "hosting").iterdir()
    return path


def tokens_in(home, table="the-table"):
    return Tokens(Home.under(home), table)


def test_a_released_file_opens_and_is_for_its_own_table(home, file):
    tokens = tokens_in(home)
    assert (tokens.seat_with(ADA), tokens.has(WATCHER)) == ("ada", True)
    assert tokens.last_place == ("192.168.1.20", 47700)
    assert tokens.secret == tokens_in(home).secret
    assert tokens_in(home, "another").seat_with(ADA) is None


@pytest.mark.parametrize("port", ["47700.0", '"47700"'])
def test_it_may_have_been_through_an_editor(home, file, port):
    text = file.read_text().replace("47700", port)
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert tokens_in(home).last_place[1] == 47700


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"tokens": {"ada": ""}}, "tokens"), ({"port": 70000}, "port"), (None, "truncated")],
)
def test_a_damaged_file_is_refused_with_the_cause(home, file, change, cause):
    file.write_text(json.dumps(json.loads(file.read_text()) | change) if change else "")
    with pytest.raises(Refusal, match=rf"{file.name} \(.*{cause}.*\)\. Delete it"):
        tokens_in(home)


def test_a_second_program_does_not_bring_back_a_revoked_token(home, file):
    first, second = tokens_in(home), tokens_in(home)
    first.revoke("ada")
    second.of(["bo"])
    assert tokens_in(home).seat_with(ADA) is None


@pytest.mark.parametrize("address", ["192.168.1.20", "fe80::1"])
def test_a_link_is_read_from_a_message_and_a_cut_one_is_refused(address):
    link = Link(address, 47615, ADA)
    assert read_link(f"Yours is {link.url}, see you at 8") == link
    with pytest.raises(Refusal, match="not a whole link"):
        read_link(link.url[:-10])
