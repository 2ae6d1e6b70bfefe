"""Workstations over real sockets: mineflayer's own helpers, and every version's packets."""

from tests.e2e.harness.bots import MINEFLAYER_VERSIONS, STRICT_VERSIONS
from tests.e2e.test_plugins import install

BLOCKS = (
    *("crafting_table", "smoker", "enchanting_table", "anvil", "grindstone", "stonecutter"),
    *("smithing_table", "brewing_stand", "shulker_box", "hopper", "dropper", "campfire"),
)
RING = [place for a in (-2, 2) for b in (-1, 0, 1) for place in ((a, 0, b), (b, 0, a))]
# From where a player stands. An anvil that is put in the grass's place falls.
PLACES = {**dict(zip(BLOCKS, RING, strict=True)), "short_grass": (2, 3, 2)}
PLUGIN = (
    f"PLACES = {PLACES}"
    + """
from hungergames.api import *

class Settings(GameOptions):
    countdown: Seconds = 0

plugin = Plugin("workshop", Settings)

def draw(settings):
    map = MapBuilder()
    map.disc((0, 63, 0), 40, "stone")
    for x in range(7):
        map.add_spawn((x, 64, -10))
    return map

@plugin.game(map=draw, players=(1, 7))
async def workshop(arena, settings):
    arena.allow(place=True)
    box = ItemStack("red_shulker_box", contents=(None, ItemStack("bow", 1, potion="water")))
    dyed = ItemStack("leather_horse_armor", dye=0xFF8800, unbreakable=True)
    lighter = ItemStack("flint_and_steel", max_damage=4, repair_cost=1)
    for x, player in zip(range(-24, 25, 8), arena.players):
        for block, offset in PLACES.items():
            arena.world.set_block(BlockPos(x, 64, 0) + offset, block)
        player.teleport(Vec3(x + 0.5, 64, 0.5))
        player.set_level(30)
        player.give(item("beef", 2), "experience_bottle", "anvil", box, dyed, lighter, "bow")
        player.give(ItemStack("iron_sword", damage=100), item("iron_ingot", 2), "oak_log", "coal")
        player.give(item("lapis_lazuli", 3), "stone")
        player.tell(f"At level {player.level}")
    await arena.next(events.MobDied)
"""
)
WATER = {"potion_contents": "water"}

# prismarine-recipe has one list for the whole process, that of the latest bot's version.
LEARN = """
    const recipe = name => bot.recipesAll(bot.registry.itemsByName[name].id, null, true)[0]
    bot.learnt = { oak_planks: recipe('oak_planks'), oak_slab: recipe('oak_slab') }"""

HELPERS = """
    const id = name => bot.registry.itemsByName[name].id
    const block = name => bot.blockAt(bot.entity.position.plus(vec(places[name])))
    const own = (window, name) => window.items().find(item => item.name === name)
    const until = async test => { while (!test()) await bot.waitForTicks(1) }

    await until(() => Object.keys(places).every(name => block(name)?.name === name))
    await bot.craft(bot.learnt.oak_planks)
    await bot.craft(bot.learnt.oak_slab, 1, block('crafting_table'))

    let furnace = await bot.openFurnace(block('smoker'))
    await furnace.putInput(id('beef'), null, 1)
    await furnace.putFuel(id('coal'), null, 1)
    await until(() => furnace.progress > 0 && furnace.fuel > 0.5)
    furnace.close()

    const anvil = await bot.openAnvil(block('anvil'))
    await anvil.combine(own(anvil, 'iron_sword'), own(anvil, 'iron_ingot'), 'Rue')
    const levels = [bot.experience.level]
    anvil.close()

    const enchanter = await bot.openEnchantmentTable(block('enchanting_table'))
    await enchanter.putTargetItem(own(enchanter, 'bow'))
    await enchanter.putLapis(own(enchanter, 'lapis_lazuli'))
    await until(() => enchanter.enchantments[0].level > 0)
    await enchanter.enchant(0)
    await enchanter.takeTargetItem()
    await until(() => bot.experience.level < levels[0])
    levels.push(bot.experience.level)
    enchanter.close()

    furnace = await bot.openFurnace(block('smoker'))
    await until(() => furnace.outputItem())
    await furnace.takeOutput()
    furnace.close()
    await bot._syncWindow(bot.inventory)
    const [sword, bow] = ['iron_sword', 'bow'].map(name => own(bot.inventory, name))
    return {
      levels,
      sword: [sword.durabilityUsed, sword.customName.value.text.value],
      bow: bow.enchants.enchantments.length,
      made: ['oak_planks', 'oak_slab', 'cooked_beef'].map(name => bot.inventory.count(id(name)))
    }"""

STRICT = """
    const { windows, act } = bot
    const at = name => bot.entity.position.floored().plus(vec(places[name]))
    const own = name => windows.inventory.find(stack => stack?.name === name)
    const answered = () => act.use('off_hand') // which is empty
    const insert = async (name, slot) => {
      windows.click(windows.open.slots.length + windows.inventory.indexOf(own(name)) - 9, 0, 1)
      await bot.when(() => windows.open.slots[slot]?.name === name)
    }
    const visit = async (name, use = () => {}) => {
      const window = await act.open(at(name))
      const found = await use(window)
      windows.close()
      await answered()
      return found ?? window.title
    }
    await bot.when(() => bot.terrain.canDraw(bot.entity.position))
    const dressed = ['leather_horse_armor', 'flint_and_steel', 'red_shulker_box']
    const seen = { parts: dressed.map(name => own(name).components), titles: [] }
    for (const name of ['shulker_box', 'hopper', 'dropper', 'grindstone', 'smithing_table']) {
      seen.titles.push(await visit(name))
    }
    seen.brewing = await visit('brewing_stand', ({ data }) => answered().then(() => data))
    seen.cut = await visit('stonecutter', async ({ slots }) => {
      await insert('stone', 0)
      windows.cut('stone_slab')
      return (await bot.when(() => slots[1])).name
    })
    seen.clue = await visit('enchanting_table', async ({ slots, data }) => {
      await insert('bow', 0)
      await insert('lapis_lazuli', 1)
      const clue = data[4]
      windows.press(0)
      return clue in await bot.when(() => slots[0].components.enchantments)
    })
    seen.anvil = await visit('anvil', async ({ slots, data }) => {
      await insert('iron_sword', 0)
      windows.rename('&c{name}')
      await insert('iron_ingot', 1)
      await answered()
      return [slots[2].components.custom_name ?? null, data[0]]
    })
    windows.hold('beef')
    await act.useOn(at('campfire'))
    seen.grill = bot.terrain.grillAt(at('campfire'))
    windows.hold('anvil')
    act.useOn(at('short_grass'))
    seen.falling = (await bot.when(() => bot.entities.ofKind('falling_block')[0])).data.block
    windows.hold('experience_bottle')
    await bot.movement.lookAt(bot.entity.position.offset(0, 0, -7))
    await act.use()
    seen.orb = (await bot.when(() => bot.entities.ofKind('experience_orb')[0])).data.value > 0
    seen.level = bot.level.xp.level
    return seen"""


def test_mineflayers_helpers_work_and_every_version_reads_each_window(server):
    install(server, workshop=PLUGIN)
    server.start()
    smiths = []
    for version in MINEFLAYER_VERSIONS:
        smiths.append(server.bot(f"Smith{len(smiths)}", version))
        smiths[-1].run(LEARN)
    checkers = [server.strict(f"Strict{n}", version) for n, version in enumerate(STRICT_VERSIONS)]
    muted = checkers[0]
    server.console(f"mute {muted.name}")
    server.console("game start workshop")
    for bot in smiths:
        bot.hears("At level 30")
        bot.until("bot.inventory.items().length === 13 && bot.entity.onGround")
        bot.run(f"bot.work = (async () => {{ {HELPERS} }})(); return true", places=PLACES)

    for bot in checkers:
        bot.hears("At level 30")
        bot.until("bot.ready && bot.windows.inventory.filter(Boolean).length === 13")
        assert bot.run(STRICT, places=PLACES) == {
            "parts": [
                {"dyed_color": 0xFF8800, "unbreakable": True},
                {"max_damage": 4, "repair_cost": 1},
                {"container": [{"name": "bow", "count": 1, "components": WATER}]},
            ],
            "titles": [
                "Shulker Box",
                "Item Hopper",
                "Dropper",
                "Repair & Disenchant",
                "Upgrade Gear",
            ],
            "brewing": [0, 0, 400, 20] if bot.version in ("26.3", "26.4") else [0, 0],
            "cut": "stone_slab",
            "clue": True,
            "anvil": [None, 2] if bot is muted else ["&c{name}", 3],
            "grill": ["minecraft:beef"],
            "falling": "anvil",
            "orb": True,
            "level": 29,
        }

    for bot in smiths:
        assert bot.run("bot.work") == {
            "levels": [27, 26],
            "sword": [0, "Rue"],
            "bow": 1,
            "made": [1, 6, 1],
        }
