import json
import re
from pathlib import Path

import jsonschema
import pytest

from woundbox.core.fields import fields_of
from woundbox.core.files import contents
from woundbox.core.files.schema import json_schema
from woundbox.core.registry import SYSTEMS

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("rules", ["iapheia", "mettle"])
def test_the_rules_page_lists_each_option_as_it_is_declared(rules):
    page = (PROJECT / "docs" / "rules.md").read_text(encoding="utf-8")
    options = SYSTEMS[rules].sheet_type(id="new").options
    for name, field in fields_of(options).items():
        default, allowed = getattr(options, name), ", ".join(field.choices)
        if field.kind is bool:
            default, allowed = "on" if default else "off", "on, off"
        allowed = allowed or "{} to {}".format(*field.range)
        assert f"| {field.title} (`{name}`) | {default} | {allowed} |" in page


def test_the_published_schema_is_current_and_judges_files():
    schema = json.loads((PROJECT / "docs" / "woundbox.schema.json").read_text(encoding="utf-8"))
    assert schema == json.loads(json.dumps(json_schema())), "run tools/make_schema.py"
    validator = jsonschema.Draft202012Validator(schema)
    for path in sorted((PROJECT / "tests" / "formats").glob("*/*.wb[st]*")):
        saved = json.loads(contents.encode(contents.read(path), path))
        validator.validate(saved)
        assert not validator.is_valid(saved | {"clock": -1})
