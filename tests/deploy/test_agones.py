"""What can be checked of deploy/agones without a cluster."""

import os
import re
import subprocess
from pathlib import Path

import kubernetes_validate
import pytest
import yaml

from hungergames.plugins.loading import load

FOLDER = Path(__file__).parents[2] / "deploy" / "agones"
KINDS = {
    each["kind"]: each
    for file in sorted(FOLDER.glob("*.yaml"))
    for each in yaml.safe_load_all(file.read_text())
}
GAME_SERVER = KINDS["Fleet"]["spec"]["template"]["spec"]
POD = {"apiVersion": "v1", "kind": "Pod", **GAME_SERVER["template"]}
SWEEPER = KINDS["CronJob"]["spec"]["jobTemplate"]["spec"]["template"]
SIDECAR_PORTS = (8080, 9357, 9358)


def mounts(pod):
    """Each mount by its path, joined with its volume."""
    volumes = {volume["name"]: volume for volume in pod["spec"]["volumes"]}
    [container] = pod["spec"]["containers"]
    return {each["mountPath"]: each | volumes[each["name"]] for each in container["volumeMounts"]}


def test_the_built_in_kinds_and_the_fleets_pod_are_valid():
    for each in (POD, *KINDS.values()):
        if "agones.dev" not in each["apiVersion"]:
            kubernetes_validate.validate(each, "1.33", strict=True)
    with pytest.raises(kubernetes_validate.ValidationError):
        kubernetes_validate.validate(POD | {"spek": {}}, "1.33", strict=True)


def test_the_settings_load_and_fit_the_pod(tmp_path):
    [item] = mounts(POD)["/secret"]["secret"]["items"]
    (tmp_path / item["path"]).write_text("secret")
    for name, text in KINDS["ConfigMap"]["data"].items():
        (tmp_path / name).write_text(text.replace(" /secret/", " "))
    settings = load(tmp_path)
    server, game = settings.server, settings.game
    assert not settings.warnings
    assert server.port == GAME_SERVER["ports"][0]["containerPort"]
    assert server.web.port not in SIDECAR_PORTS
    longest = game.countdown + game.duration + game.border.draw_after + game.results_time
    assert longest < server.shutdown_wait <= POD["spec"]["terminationGracePeriodSeconds"] - 30


def test_each_pod_has_its_own_folder_where_the_sweeper_looks():
    own, swept = (
        mounts(POD)["/data"],
        mounts(SWEEPER)[SWEEPER["spec"]["containers"][0]["command"][-1]],
    )
    claim = {"claimName": KINDS["PersistentVolumeClaim"]["metadata"]["name"]}
    assert own["persistentVolumeClaim"] == swept["persistentVolumeClaim"] == claim
    assert own["subPathExpr"] == swept["subPath"] + "/$(POD_NAME)"


def test_the_pod_s_folder_is_given_to_the_image_s_user_before_the_server_starts(tmp_path):
    [prepare] = POD["spec"]["initContainers"]
    [volume] = prepare["volumeMounts"]
    user = re.search(r"^USER (\d+)", (FOLDER.parents[1] / "Dockerfile").read_text(), re.M)[1]
    assert volume["name"] == mounts(POD)["/data"]["name"] and "subPath" not in volume
    assert prepare["securityContext"]["runAsUser"] == 0
    owner = int(user) if os.geteuid() == 0 else os.geteuid()  # only root can give a folder away
    words = {volume["mountPath"]: str(tmp_path), "$(POD_NAME)": "pod", user: str(owner)}
    pattern = "|".join(map(re.escape, words))
    command = [re.sub(pattern, lambda found: words[found[0]], each) for each in prepare["command"]]
    subprocess.run(command, check=True)
    folder = tmp_path / mounts(POD)["/data"]["subPathExpr"].replace("$(POD_NAME)", "pod")
    assert folder.stat().st_uid == folder.parent.stat().st_uid == owner
    assert user in prepare["command"]
