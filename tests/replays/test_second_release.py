"""second_release/ is a data folder with two replays as release 0.2.0 recorded them.

Users have such files, so never change these: give the format a new number, and read both.
"""

import gzip
import json
import subprocess
from pathlib import Path
from uuid import UUID

from hungergames import web
from hungergames.replays import log
from hungergames.replays.folder import Folder
from hungergames.replays.library import Library
from tests.e2e.harness.bots import node_command

SAMPLE = Path(__file__).with_name("second_release")
HUNGER_GAMES = UUID("806f4ee3-6ebe-4cf7-b907-df4b27b4c6dc")
ZOMBIE_EVENT = UUID("6f99620e-f20a-4340-b5bf-1e9b78e3105a")

READ = """
    import { readFileSync } from "node:fs";
    const [script, ...replays] = JSON.parse(readFileSync(0, "utf8"));
    const { Replay } = await import(`data:text/javascript,${encodeURIComponent(script)}`);
    const [round, event] = replays.map((each) => new Replay(each));
    const [a, b] = ["A", "B"].map((name) => round.players.find((each) => each.name === name));
    console.log(JSON.stringify({
      whole: [round.isWhole, round.seconds, round.chests.length],
      a: [a.poseAt(1).x, a.poseAt(1).z, a.held.at(1)],
      b: [b.health.at(1.5), b.poseAt(1.8), b.health.at(2.5)],
      hits: round.hits.values.map((each) => [each.victim.name, each.attacker.name]),
      deaths: round.deaths.values.map((each) => [each.time, each.player.name, each.killer?.name]),
      world: [round.border.at(1), round.mobs.at(1), round.drops.at(2), [...round.openedAt.keys()]],
      teams: event.players.map((each) => each.team.at(0.5)).sort(),
    }));"""


def test_the_sites_script_reads_them():
    replays = Library(SAMPLE, lambda: 0)
    sent = [
        json.loads(gzip.decompress(replays.public(uid))) for uid in (HUNGER_GAMES, ZOMBIE_EVENT)
    ]
    script = Path(web.__file__).with_name("static").joinpath("replay-log.js").read_text("utf-8")
    command = [node_command("")[0], "--input-type=module", "--eval", READ]
    read = subprocess.check_output(command, input=json.dumps([script, *sent]), text=True)
    assert json.loads(read) == {
        "whole": [True, 3.65, 12],
        "a": [20.5, 0.5, "iron_sword"],
        "b": [14, None, 20],
        "hits": [["B", "A"]],
        "deaths": [[1.5, "B", "A"], [2.55, "D", None], [3.1, "B", "C"], [3.6, "C", "A"]],
        "world": [[0.5, 0.5, 48], {"zombie": [3, 7]}, [9, 64, 9], ["-3,64,-2", "-3,64,-1"]],
        "teams": ["Builders", "Builders", "Zombies", "Zombies"],
    }


def test_its_flags_and_chests():
    folder = Folder(SAMPLE)
    assert log.flags(folder.log_of(HUNGER_GAMES)) == [(29, "A", "reach", "4.2 blocks")]
    chests = folder.chests_of(HUNGER_GAMES)
    assert (len(chests), set(filter(chests.get, chests))) == (12, {(-3, 64, -2), (-3, 64, -1)})
