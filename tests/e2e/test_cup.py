"""An event night with staff, a cheat and a crash."""

from tests.e2e.harness.bots import STRICT_VERSIONS
from tests.e2e.test_rounds import hunt
from tests.web.discord import Discord

MAY = [f"hungergames.command.{name}" for name in ("freeze", "invsee", "ban", "disqualify", "add")]
RANKS = {
    "groups": {"mod": {"prefix": "&9[Mod] ", "permissions": [*MAY, "hungergames.bypass"]}},
    "players": {"Mod": ["group.mod"]},
}


def test_a_cup_with_a_cheat_and_a_crash(server):
    with Discord() as discord:
        server.start(permissions=RANKS, server={"discord_webhook": discord.url})
        mod, cheat, victim = (server.bot(name) for name in ("Mod", "Cheat", "Victim"))
        cheat.until("bot.players.Mod?.displayName.toString() === '[Mod] Mod'")
        strict = [server.strict(f"S{n}", version) for n, version in enumerate(STRICT_VERSIONS)]
        for bot in strict:
            bot.until("bot.tabList.named('Mod')?.displayName === '[Mod] Mod'")
        server.console("hg tournament start cup")
        victim.hears("The tournament cup begins")
        server.start_round(cheat, victim, *strict)
        for bot in strict[1:]:
            bot.say("/hg leave")
        server.console("give Victim bow")
        server.console("give Cheat diamond_sword 1 sharpness=100")
        cheat.until("bot.heldItem")
        server.teleport(cheat, 20.5, 64, 0.5)
        server.teleport(victim, 22.5, 64, 0.5)
        hunt(cheat, victim)

        victim.say("/report Cheat one hit")
        mod.hears("Victim reports Cheat: one hit")
        mod.say("stay where you are")
        strict[0].hears(r"^\[Mod\] <Mod> stay where you are")
        mod.say("/freeze Cheat")
        cheat.hears("Staff have frozen you")
        mod.say("/invsee Cheat")
        mod.until("bot.view.window?.slots[36]?.item === 'diamond_sword'")
        mod.say("/hg disqualify Cheat")
        strict[0].hears("paused for the staff")
        mod.say("/hg add Victim")
        victim.until("bot.game.gameMode === 'survival' && bot.heldItem?.name === 'bow'")
        server.console("hg resume")
        strict[0].say("/hg leave")
        strict[1].hears(r"^1\. Victim 10 points")
        assert "**Victim** won!" in discord.next_text()
        assert discord.next_text().startswith("**#1** Victim: 10\n**#2** S0: 6")
        server.console("hg tournament cut 2")
        victim.hears("2 go on to the next rounds")
        assert "S0: 6\n~~#3 " in discord.next_text()

        server.kill()
        server._bots.reset()
        server.start()
        victim, other = server.bot("Victim"), server.bot("Cheat")
        other.say("/play")
        other.hears("You are out of the tournament")
        server.console("hg tournament end")
        victim.hears("Victim is the champion of cup")
        assert discord.next_text().startswith("**Victim** is the champion!")
