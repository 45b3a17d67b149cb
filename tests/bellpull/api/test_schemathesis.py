"""Generated requests, good and bad, find no 500 and no answer outside the OpenAPI document."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from rules.games import GAMES

CONFORMANCE = ("status_code", "content_type", "response_schema")
CHECKS = ",".join(["not_a_server_error", *(f"{each}_conformance" for each in CONFORMANCE)])
# Streams never end, webhooks would look names up, and a deletion would leave nothing to test.
LEFT_OUT = {"path-regex": "stream|webhooks|members/.", "method": "DELETE"}


def configuration(api):
    """Real ids, so that requests get past the 404."""
    campaigns = {each["game"]: each["id"] for each in api.get("campaigns/").json()["results"]}
    character = api.get(f"campaigns/{campaigns['maid']}/characters/").json()["results"][0]["id"]
    lines = [
        "[parameters]",
        f'campaign_id = "{campaigns["maid"]}"',
        f'character_id = "{character}"',
    ]
    for game, campaign in campaigns.items():
        own = [f"/{game}/", *(f"/{each.route}/" for each in GAMES[game].records if each.route)]
        lines += ["[[operations]]", f"include-path-regex = {json.dumps('|'.join(own))}"]
        lines += [f'parameters = {{ campaign_id = "{campaign}" }}']
    return "\n".join(lines)


@pytest.mark.fuzz
def test_the_api_keeps_to_its_schema(own_server, tmp_path):
    api = own_server.start("--demo").api("demo-gm")
    (tmp_path / "schemathesis.toml").write_text(configuration(api))
    options = {
        "header": f"Authorization: {api.headers['Authorization']}",
        "checks": CHECKS,
        "phases": "fuzzing",
        "max-examples": 4,
        "seed": 1,
        "generation-database": "none",
        "suppress-health-check": "all",
        "warnings": "off",
        "max-redirects": 0,
        **{f"exclude-{what}": pattern for what, pattern in LEFT_OUT.items()},
    }
    line = [Path(sys.executable).with_name("schemathesis"), "run", f"{api.base_url}schema/"]
    line += [f"--{name}={value}" for name, value in options.items()]
    run = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout[-8000:] + run.stderr
    assert "Traceback" not in own_server.errors.read_text()
