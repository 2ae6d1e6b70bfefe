"""Hosts' habits and scripts use the commands of release 0.1.0's manual."""

from tests.hub.kit import Evening

HG = """list leave join vote kit team stats top start end add remove pause resume refill deathmatch
    extend bots void reload visit lobby center setspawn clearspawns"""
OTHERS = "help zombieevent op deop kick ban pardon mute unmute say tp give gamemode stop"
GROUPS = {"hg ": HG, "siege ": "top start end", "whitelist ": "on off list add remove", "": OTHERS}


def test_each_is_still_there():
    shown = Evening().command("help")
    released = [f"/{group}{word} " for group, words in GROUPS.items() for word in words.split()]
    assert [each for each in released if not any(line.startswith(each) for line in shown)] == []
