"""An evening with the mouse, on every version."""

from urllib.request import urlopen

from tests.e2e.harness.bots import STRICT_VERSIONS

GAME = {"lobby_items": True, "auto_start": True, "max_arenas": 2, "max_tributes": 6}
GAME |= {"min_players": 6, "lobby_wait": 600, "maps": ["flat", "generated"], "results_time": 60}


def press(bot, title, label):
    bot.until("bot.view.window?.title === title", title=title)
    names = [each and each["name"] for each in bot.view["window"]["slots"]]
    bot.click(next(slot for slot, name in enumerate(names) if name and label in name))


def test_queue_pick_play_watch_and_play_again(server):
    server.start(game=GAME, server={"web": {"enabled": True}})
    flayer = server.bot("Flayer")
    flayer.hears("Welcome, Flayer!")
    flayer.run("void bot.on('message', line => (bot.links ??= []).push(JSON.stringify(line.json)))")
    flayer.sees(text="Most wins\nNobody has finished a round yet.")
    flayer.until("bot.inventory.slots[37]?.name === 'iron_sword'")
    for slot, title, label in ((1, "Pick a kit", "Archer"), (3, "Vote for a map", "flat")):
        flayer.run(
            "await bot.waitForTicks(10); bot.setQuickBarSlot(slot); bot.activateItem()", slot=slot
        )
        press(flayer, title, label)
    flayer.hears("You voted for flat")
    npc = flayer.sees(kind="mannequin")
    server.teleport(flayer, npc["position"][0], 64, npc["position"][2] - 1)
    flayer.run("bot.waitForTicks(10)")
    flayer.right_click(npc)
    flayer.hears("You are in the queue for")
    flayer.say("/play hunger_games")

    strict = [
        server.strict(f"Strict{n}", version, locale="es_es" if n == 0 else "en_us")
        for n, version in enumerate(STRICT_VERSIONS)
    ]
    strict[0].hears("¡Hola, Strict0!")
    for bot in strict:
        bot.say("/hg kit")
        bot.say("/help party")
        bot.hears("/party invite NAME")
    for bot in strict[1:]:
        bot.say("/hg menu stats")
        press(bot, "My stats", "leaderboard")
        bot.hears("Nobody has finished a round yet")
    flayer.hears("Let the games begin")
    flayer.until("bot.inventory.items().map(each => each.name).join() === 'bow,arrow'")
    for bot in (flayer, *strict):
        bot.until("bot.view.bossBars.length === 1")

    watched = flayer.run("bot.entity.id")
    for bot in strict[:-1]:
        bot.say("/hg leave")
    for bot in strict[:-1]:
        press(bot, "Ir a un jugador" if bot is strict[0] else "Go to a player", "Flayer")
        bot.until("bot.view.camera === id", id=watched)
    server.teleport(flayer, 90.5, 64, 90.5)  # out of their view, and into it again
    for bot in strict[:-1]:
        bot.until("bot.view.camera === id && bot.entities.watched.position.x > 80", id=watched)
    strict[1].say("/hg menu")
    press(strict[1], "Go to a player", "Play again")
    strict[1].hears("You are in the queue for Hunger Games")
    strict[1].until("bot.view.camera === null && bot.view.bossBars.length === 0")
    strict[1].sees(kind="mannequin")
    strict[1].say("/msg Flayer behind you")
    strict[1].hears("hears only from those who are alive")

    flayer.say("/hg leave")
    for bot in strict[1:]:
        bot.hears(r"#1 Strict4")
        bot.hears(r"\[Round 1 on the web\]")
    strict[1].until("bot.view.entities.some(each => each.text?.includes('1. Strict4 1'))")
    strict[2].until("bot.view.camera === null")
    url = flayer.until('bot.links.join().match(/http:[^"]+rounds.1/)?.[0]')
    with urlopen(url) as page:
        assert b"Strict4" in page.read()
    flayer.say("/hg watch 1")
    flayer.hears("already watching")
