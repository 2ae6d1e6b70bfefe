"""What sets one kind of generated arena apart from another."""

from dataclasses import dataclass

from hungergames.maps.generating import buildings, landmarks
from hungergames.maps.generating.site import Building, Materials


@dataclass(frozen=True)
class Region:
    """A block or a shape that is listed twice is used twice as often."""

    biome: str
    cover: tuple[str, ...]  # trees, rocks and the like, as `cover.shape` names them
    cover_share: float  # of the places where one could stand
    flowers: tuple[str, ...] = ()
    grass: str = "short_grass"
    ground: str = "grass_block"
    patches: str = "grass_block"


@dataclass(frozen=True)
class Theme:
    regions: tuple[Region, ...]  # the clearing is in the first
    rock: tuple[str, ...]  # the layers of a cliff, going up
    materials: Materials
    buildings: tuple[Building, ...]
    landmarks: tuple[Building, Building, Building, Building]
    trail: str = "packed_mud"
    soil: str = "dirt"
    hillside: str = "moss_block"  # in place of grass and the like
    shore: str = "sand"
    peaks: str | None = None  # what lies on the highest ground
    relief: float = 12  # the height of the hills
    dryness: float = 0.6  # higher means fewer lakes
    has_river: bool = True
    is_frozen: bool = False
    has_vines: bool = False
    has_streets: bool = False


_OLD_BRICKS = ("stone_bricks", "stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks")
_RUBBLE = ("cobblestone", "mossy_cobblestone", "andesite")
_GREY_ROCK = ("stone", "stone", "andesite", "stone", "cobblestone", "stone", "tuff")

FOREST = Theme(
    regions=(
        Region("plains", ("oak", "bush", "boulder"), 0.2, ("dandelion", "poppy", "oxeye_daisy")),
        Region("forest", ("oak", "oak", "oak", "birch", "bush"), 0.75, ("lily_of_the_valley",)),
        Region("taiga", ("spruce",) * 5 + ("boulder",), 0.7, grass="fern", patches="podzol"),
        Region("meadow", ("cherry", "bush"), 0.22, ("cornflower", "allium", "azure_bluet")),
        Region("birch_forest", ("birch",) * 6 + ("fallen_log",), 0.7, ("oxeye_daisy",)),
        Region("dark_forest", ("dark_oak",) * 6 + ("mushroom",), 0.6, patches="moss_block"),
    ),
    rock=_GREY_ROCK,
    materials=Materials(
        "oak", _OLD_BRICKS, _RUBBLE, "stone_brick_slab", ("white_terracotta", "mud_bricks")
    ),
    buildings=(
        *(buildings.HUT, buildings.HUT, buildings.RUIN, buildings.TOWER, buildings.CAMP),
        *(buildings.LOOKOUT, buildings.TEMPLE, buildings.STONE_CIRCLE),
    ),
    landmarks=(landmarks.GREAT_TREE, landmarks.WINDMILL, landmarks.LIGHTHOUSE, landmarks.ARCH),
    peaks="snow_block",
)

DESERT = Theme(
    regions=(
        Region("desert", ("cactus", "sand_rock", "palm"), 0.2, (), "dead_bush", "sand", "sand"),
        Region(
            "badlands",
            ("hoodoo", "hoodoo", "dead_tree"),
            0.2,
            (),
            "dead_bush",
            "red_sand",
            "terracotta",
        ),
        Region("desert", ("palm", "palm", "sand_rock"), 0.3, (), "short_dry_grass", "sand", "sand"),
        Region("desert", ("sand_rock", "dead_tree"), 0.2, (), "dead_bush", "sand", "sandstone"),
        Region("savanna", ("acacia",), 0.25, (), "short_dry_grass", "sand", "coarse_dirt"),
    ),
    rock=(
        *("terracotta", "terracotta", "orange_terracotta", "orange_terracotta"),
        *("white_terracotta", "red_sandstone", "red_terracotta", "orange_terracotta"),
    ),
    materials=Materials(
        "acacia",
        ("cut_sandstone", "smooth_sandstone", "sandstone"),
        ("sandstone", "mud_bricks", "packed_mud"),
        "sandstone_slab",
        ("smooth_sandstone", "white_terracotta", "mud_bricks"),
    ),
    buildings=(
        *(buildings.ADOBE, buildings.ADOBE, buildings.PYRAMID, buildings.RUIN),
        *(buildings.TEMPLE, buildings.TOWER, buildings.CAMP),
    ),
    landmarks=(landmarks.OBELISK, landmarks.ARCH, landmarks.WATER_TOWER, landmarks.RADIO_MAST),
    soil="sandstone",
    hillside="sand",
    shore="grass_block",
    relief=10,
    dryness=1.1,
    has_river=False,
)

SNOW = Theme(
    regions=(
        Region("snowy_plains", ("snowy_spruce", "boulder"), 0.2, (), "air", *["snow_block"] * 2),
        Region("snowy_taiga", ("snowy_spruce",), 0.75, (), "fern", "snow_block", "podzol"),
        Region("ice_spikes", ("ice_spike",), 0.2, (), "air", "snow_block", "snow_block"),
        Region(
            "grove", ("snowy_spruce",) * 4 + ("fallen_log",), 0.55, (), "air", *["snow_block"] * 2
        ),
        Region("snowy_slopes", ("boulder", "dead_tree"), 0.22, (), "air", "snow_block", "stone"),
    ),
    rock=("stone", "stone", "andesite", "tuff", "stone", "stone", "packed_ice"),
    materials=Materials(
        "spruce",
        ("stone_bricks", "stone_bricks", "cracked_stone_bricks"),
        ("cobblestone", "andesite", "stone"),
        "stone_brick_slab",
        ("red_terracotta", "stripped_spruce_wood"),
    ),
    buildings=(
        *(buildings.HUT, buildings.HUT, buildings.IGLOO, buildings.TOWER, buildings.RUIN),
        *(buildings.LOOKOUT, buildings.CAMP, buildings.STONE_CIRCLE),
    ),
    landmarks=(landmarks.ICE_SPIRE, landmarks.LIGHTHOUSE, landmarks.OBELISK, landmarks.PAGODA),
    trail="gravel",
    hillside="snow_block",
    shore="snow_block",
    relief=13,
    is_frozen=True,
)

JUNGLE = Theme(
    regions=(
        Region("sparse_jungle", ("palm", "jungle_bush", "jungle"), 0.4, ("poppy", "blue_orchid")),
        Region("jungle", ("giant_jungle", "jungle", "jungle_bush"), 0.8, (), "fern"),
        Region(
            "bamboo_jungle", ("jungle", "palm", "jungle_bush"), 0.6, (), "fern", patches="podzol"
        ),
        Region(
            "jungle", ("giant_jungle", "jungle", "jungle", "boulder"), 0.7, patches="moss_block"
        ),
        Region("jungle", ("jungle", "jungle_bush", "fallen_log"), 0.6, ("orange_tulip",), "fern"),
    ),
    rock=("stone", "mossy_cobblestone", "andesite", "stone", "tuff", "mossy_cobblestone"),
    materials=Materials(
        "jungle",
        ("mossy_stone_bricks", "mossy_stone_bricks", "stone_bricks", "mossy_cobblestone"),
        _RUBBLE,
        "mossy_stone_brick_slab",
        ("bamboo_planks", "mud_bricks"),
    ),
    buildings=(
        *(buildings.PYRAMID, buildings.TEMPLE, buildings.RUIN, buildings.HUT),
        *(buildings.LOOKOUT, buildings.LOOKOUT, buildings.CAMP, buildings.STONE_CIRCLE),
    ),
    landmarks=(landmarks.GREAT_TREE, landmarks.PAGODA, landmarks.OBELISK, landmarks.ARCH),
    dryness=0.3,
    has_vines=True,
)

RUINED_CITY = Theme(
    regions=(
        Region("plains", ("rubble", "bush", "oak"), 0.4, ("dandelion",), patches="coarse_dirt"),
        Region("plains", ("rubble", "dead_tree"), 0.4, patches="gravel"),
        Region("forest", ("oak", "birch", "bush"), 0.6, ("poppy",), patches="moss_block"),
        Region("plains", ("rubble", "bush"), 0.4, ground="coarse_dirt"),
        Region("forest", ("birch", "rubble"), 0.5, patches="coarse_dirt"),
    ),
    rock=_GREY_ROCK,
    materials=Materials(
        "dark_oak", _OLD_BRICKS, _RUBBLE, "stone_brick_slab", ("bricks", "white_terracotta")
    ),
    buildings=(buildings.RUIN, buildings.RUIN, buildings.HUT, buildings.CAMP, buildings.TOWER),
    landmarks=(
        *(landmarks.RADIO_MAST, landmarks.WATER_TOWER),
        *(landmarks.CLOCK_TOWER, landmarks.ARCH),
    ),
    trail="gravel",
    shore="gravel",
    relief=2,
    dryness=1.5,
    has_streets=True,
)

THEMES = {
    "forest": FOREST,
    "desert": DESERT,
    "snow": SNOW,
    "jungle": JUNGLE,
    "ruined_city": RUINED_CITY,
}
