"""Everything that a plugin needs. docs/plugins/ shows the way, and each name has a docstring."""

from hungergames.api import events
from hungergames.api.arena import Arena, Result
from hungergames.api.bot import Bot
from hungergames.api.commands import Choices, Line, Sender
from hungergames.api.entities import Entity, Hologram, Mob, Npc, Prop
from hungergames.api.errors import NeedsBuiltInWorld
from hungergames.api.game import Announcements, Game, ResourcePack
from hungergames.api.items import ItemType, item, item_type
from hungergames.api.options import GameOptions, Options, Prizes, option
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.room import Phase, Room, Script
from hungergames.api.rules import Rules
from hungergames.api.server import GameListing, MapListing, Picks, PlayerTotals, Server
from hungergames.api.ui import BossBar, Button, Menu
from hungergames.api.words import Words, styled
from hungergames.api.world import BlockBehaviour, RayHit, World
from hungergames.config.game import GameName, GameSettings
from hungergames.config.loot import LootSettings, LootTable
from hungergames.config.section import Presets
from hungergames.config.values import Range, Seconds, between, range_between
from hungergames.core.geometry import BlockPos, Box, Face, Location, Vec3, direction
from hungergames.core.items import Blade, ItemStack
from hungergames.core.permissions import ADMIN, STAFF
from hungergames.core.rankings import BestPlayer, BestRound
from hungergames.core.results import Outcome
from hungergames.core.text import Message, Refused, Text
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_ticks, whole_seconds
from hungergames.core.tournaments import Tournament, TournamentStanding
from hungergames.maps.drawing import MapBuilder

__all__ = [
    "ADMIN",
    "STAFF",
    "TICKS_PER_SECOND",
    "Announcements",
    "Arena",
    "BestPlayer",
    "BestRound",
    "Blade",
    "BlockBehaviour",
    "BlockPos",
    "BossBar",
    "Bot",
    "Box",
    "Button",
    "Choices",
    "Entity",
    "Face",
    "Game",
    "GameListing",
    "GameName",
    "GameOptions",
    "GameSettings",
    "Hologram",
    "ItemStack",
    "ItemType",
    "Line",
    "Location",
    "LootSettings",
    "LootTable",
    "MapBuilder",
    "MapListing",
    "Menu",
    "Message",
    "Mob",
    "NeedsBuiltInWorld",
    "Npc",
    "Options",
    "Outcome",
    "Phase",
    "Picks",
    "Player",
    "PlayerTotals",
    "Plugin",
    "Presets",
    "Prizes",
    "Prop",
    "Range",
    "RayHit",
    "Refused",
    "ResourcePack",
    "Result",
    "Room",
    "Rules",
    "Script",
    "Seconds",
    "Sender",
    "Server",
    "Text",
    "Tournament",
    "TournamentStanding",
    "Vec3",
    "Words",
    "World",
    "between",
    "clock_face",
    "direction",
    "events",
    "item",
    "item_type",
    "option",
    "range_between",
    "styled",
    "to_ticks",
    "whole_seconds",
]
