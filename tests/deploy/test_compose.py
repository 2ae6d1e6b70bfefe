"""What can be checked of the containers without a Docker engine."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import sqlalchemy as sa
import yaml

from hungergames.config.folder import DEFAULTS
from hungergames.config.settings import load_server
from hungergames.stats.address import database_address
from tests.stats.services import program

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")


def compose(tmp_path, **variables):
    """Away from the checkout, which may hold somebody's .env."""
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    return subprocess.run(
        [program("docker-compose"), "config"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], **variables},
        capture_output=True,
        text=True,
    )


def test_there_is_no_default_password(tmp_path):
    for variables in ({}, {"HG_DATABASE_PASSWORD": ""}):
        result = compose(tmp_path, **variables)
        assert result.returncode != 0
        assert "set it in .env" in result.stderr


def test_the_server_is_given_its_database_which_nobody_else_can_reach(tmp_path):
    result = compose(tmp_path, HG_DATABASE_PASSWORD="a@b/c+d=")
    assert result.returncode == 0, result.stderr
    services = yaml.safe_load(result.stdout)["services"]
    url = sa.make_url(database_address(services["server"]["environment"]["HG_DATABASE_URL"], ROOT))
    database = services[url.host]
    expected = [
        database["environment"][f"MARIADB_{key}"] for key in ("USER", "PASSWORD", "DATABASE")
    ]
    assert [url.username, url.password, url.database] == expected
    assert "ports" not in database


def test_the_image_gets_all_that_it_copies_and_does_not_run_as_root():
    copied = {
        path for line in re.findall(r"^COPY (.*) ", DOCKERFILE, re.M) for path in line.split()
    }
    assert copied == set(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / path).exists() for path in copied)
    assert int(re.findall(r"^USER (.*)", DOCKERFILE, re.M)[-1]) > 0


def test_the_settings_are_mounted_and_listen_where_the_ports_are_published(tmp_path, monkeypatch):
    webhook = "https://discord.com/api/webhooks/1/token"
    result = compose(tmp_path, HG_DATABASE_PASSWORD="x", HG_DISCORD_WEBHOOK=webhook)
    server = yaml.safe_load(result.stdout)["services"]["server"]
    assert f"{tmp_path / 'config'}:/config:ro" in server["volumes"]
    assert not re.search(r"^COPY .*\bconfig\b", DOCKERFILE, re.M)
    for name, value in server["environment"].items():
        monkeypatch.setenv(name, value)
    for settings in (load_server(DEFAULTS), load_server(tmp_path / "empty")):
        assert settings.host == settings.web.host == "0.0.0.0"
        assert settings.discord_webhook == webhook
        assert f"EXPOSE {settings.port} {settings.web.port}" in DOCKERFILE
        assert f"127.0.0.1:{settings.web.port}/healthz" in DOCKERFILE


def test_the_health_check_does_not_go_through_http_proxy():
    asked = []

    class Site(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)  # a proxy is given the whole URL
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Site) as site:
        threading.Thread(target=site.handle_request, daemon=True).start()
        script = json.loads(re.search(r"^HEALTHCHECK .*? CMD (.*)", DOCKERFILE, re.M)[1])[-1]
        command = [sys.executable, "-c", script.replace("8080", str(site.server_port))]
        subprocess.run(command, env={"http_proxy": f"127.0.0.1:{site.server_port}"}, check=True)
    assert asked == ["/healthz"]
