"""Damaged rule files are loaded or refused, within 1 GiB. `bench_rules` times them."""

import json
import os
import subprocess
import sys
from pathlib import Path


def test_each_damaged_file_is_refused_with_its_line_or_can_be_played():
    count = os.environ.get("WOUNDBOX_MUTATIONS", "300")
    command = [sys.executable, "-m", "support.rule_mutations", count]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout)["results"]
    assert min(results["loaded"], results["refused"]) > int(count) / 10
