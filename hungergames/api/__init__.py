"""Everything that a plugin needs. docs/plugins.md shows the way, and each name has a docstring."""

from hungergames.api import events
from hungergames.api.arena import Arena, Result
from hungergames.api.bot import Bot
from hungergames.api.commands import Choices, Line, Sender, Server
from hungergames.api.entities import Entity, Hologram, Mob, Npc, Prop
from hungergames.api.errors import NeedsBuiltInWorld
from hungergames.api.game import Announcements, Game, ResourcePack
from hungergames.api.items import ItemType, item, item_type
from hungergames.api.options import GameOptions, Options, Prizes, option
from hungergames.api.player import Player
from hungergames.api.plugin import Plugin
from hungergames.api.room import Phase, Room, Script
from hungergames.api.rules import Rules
from hungergames.api.ui import BossBar, Button, Menu
from hungergames.api.words import Words, styled
from hungergames.api.world import BlockBehaviour, RayHit, World
from hungergames.config.game import GameName, GameSettings
from hungergames.config.loot import LootSettings, LootTable
from hungergames.config.section import Presets
from hungergames.config.values import Range, Seconds, between, range_between
from hungergames.core.geometry import BlockPos, Box, Face, Location, Vec3, direction
from hungergames.core.items import Blade, ItemStack
from hungergames.core.results import BestPlayer, BestRound, Outcome
from hungergames.core.text import Message, Refused, Text
from hungergames.core.ticks import TICKS_PER_SECOND, clock_face, to_ticks, whole_seconds
from hungergames.maps.drawing import MapBuilder

__all__ = [
    "events",
    "Arena",
    "Result",
    "Bot",
    "Choices",
    "Line",
    "Sender",
    "Server",
    "Entity",
    "Hologram",
    "Mob",
    "Npc",
    "Prop",
    "NeedsBuiltInWorld",
    "Announcements",
    "Game",
    "ResourcePack",
    "ItemType",
    "item",
    "item_type",
    "GameOptions",
    "Options",
    "Prizes",
    "option",
    "Player",
    "Plugin",
    "Phase",
    "Room",
    "Script",
    "Rules",
    "BossBar",
    "Button",
    "Menu",
    "Words",
    "styled",
    "BlockBehaviour",
    "RayHit",
    "World",
    "GameName",
    "GameSettings",
    "LootSettings",
    "LootTable",
    "Presets",
    "Range",
    "Seconds",
    "between",
    "range_between",
    "BlockPos",
    "Box",
    "Face",
    "Location",
    "Vec3",
    "direction",
    "Blade",
    "ItemStack",
    "BestPlayer",
    "BestRound",
    "Outcome",
    "Message",
    "Refused",
    "Text",
    "TICKS_PER_SECOND",
    "clock_face",
    "to_ticks",
    "whole_seconds",
    "MapBuilder",
]
