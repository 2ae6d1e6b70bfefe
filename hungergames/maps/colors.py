"""A colour for every block, from the words of its name, so that new blocks need no entry."""

from hungergames.vanilla.blocks import BlockState

UNSEEN = 0
WATER = 0x4478D8
PLAIN = 0x858585

# The first entry with a phrase in the name wins: particular things, then dyes, then materials.
PHRASES = (
    (UNSEEN, "air barrier light_block structure_void tripwire short_grass tall_grass fern"),
    (0xE0A030, "chest barrel"),
    (0xEE6A14, "lava magma fire campfire"),
    (0xF0B4CE, "cherry_leaves pink_petals"),
    (0x5E9440, "birch_leaves"),
    (0x35603F, "spruce_leaves"),
    (0x2C5E1C, "dark_oak_leaves"),
    (0x7C8F2C, "acacia_leaves"),
    (0x2E9420, "jungle_leaves"),
    (0x94703C, "dead_bush dry_grass"),
    (0xD2B2A0, "white_terracotta"),
    (0xA65628, "orange_terracotta"),
    (0x8F3D2F, "red_terracotta"),
    (0xBA8524, "yellow_terracotta"),
    (0x575B5B, "cyan_terracotta"),
    (0x52A284, "oxidized weathered"),
    (0x335B4B, "dark_prismarine"),
    (0xFFE6A0, "lantern froglight shroomlight"),
    (0x6C6D66, "tuff"),
    (0x8E8E90, "andesite gravel"),
    (0x3F8228, "leaves vine vines cactus lily_pad bush sapling azalea sugar_cane melon"),
    (0x62903A, "moss"),
    (0x7DB150, "grass_block slime"),
    (0xBE6826, "red_sand red_sandstone pumpkin copper"),
    (0x9A7654, "packed_mud mud_bricks"),
    (0x54402F, "soul_sand soul_soil mud"),
    (0x9CBCF4, "ice"),
    (0x74B4DC, "light_blue diamond glass"),
    (0x9A9A94, "light_gray"),
    (0xF0F2F2, "white snow quartz calcite diorite iron bone cobweb daisy bluet valley pale"),
    (0xE07A20, "orange"),
    (0xB84CB4, "magenta allium lilac"),
    (0xF4D238, "yellow gold dandelion sunflower hay sponge glowstone honey wheat"),
    (0x76BC22, "lime emerald"),
    (0xE890AC, "pink peony cherry"),
    (0x484C50, "gray deepslate basalt bedrock"),
    (0x2A8C90, "cyan prismarine warped"),
    (0x7C3CAC, "purple purpur amethyst mycelium"),
    (0x3C4CAC, "blue lapis cornflower"),
    (0x6E4A2C, "brown podzol spruce"),
    (0x566E24, "green"),
    (0xB02E26, "red redstone poppy tnt"),
    (0x1E1C22, "black obsidian coal blackstone sculk"),
    (0x702E30, "nether netherrack crimson mangrove"),
    (0xDCD0A0, "sand sandstone end birch bamboo"),
    (0x48321A, "dark_oak"),
    (0xA85C34, "acacia"),
    (0xA4844E, "oak jungle planks log wood bookshelf crafting ladder path"),
    (0x866044, "dirt farmland"),
    (0x6C7C5C, "mossy"),
    (PLAIN, "stone"),
    (0x985E48, "brick bricks terracotta granite"),
)


def color_of(state: BlockState) -> int:
    """As 0xRRGGBB, or UNSEEN for a block that one looks through."""
    if state.has_water and not state.boxes:
        return WATER
    name = "_light_block_" if state.name == "light" else f"_{state.name}_"
    for color, phrases in PHRASES:
        if any(f"_{phrase}_" in name for phrase in phrases.split()):
            return color
    return PLAIN if state.boxes else UNSEEN
