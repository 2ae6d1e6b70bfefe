"""Who is shown each happening, and with which packet."""

import math
from collections.abc import Iterable, Set
from typing import Protocol

from hungergames.core.geometry import ChunkPos, Vec3
from hungergames.protocol.encoder import Encoder
from hungergames.vanilla import blocks
from hungergames.view import appearance
from hungergames.view.encoded_packet import EncodedPacket
from hungergames.view.tracked import Tracked
from hungergames.view.watcher import Watcher
from hungergames.world import happenings
from hungergames.world.state import Level

HEARING_RANGE = 16  # at volume 1
PARTICLE_RANGE, FAR_PARTICLE_RANGE = 32, 96
BLAST_RANGE = 64


class Audience(Protocol):
    """A scene."""

    level: Level
    audience: dict[int, Watcher]
    tracked: dict[int, Tracked]

    def watchers(self, chunk: ChunkPos) -> Set[Watcher]: ...


def show(scene: Audience, happening: happenings.Happening) -> None:
    frames = EncodedPacket(lambda wire: _encode(wire, scene.level, happening))
    audience = _audience(scene, happening)
    if isinstance(happening, happenings.Swung) and happening.stab_ticks:
        stab = EncodedPacket(lambda wire: wire.stab(happening.entity.id, happening.stab_ticks))
        model = happening.model
        for viewer in audience:
            viewer.send(
                (frames if model and model not in viewer.packs.models else stab)[viewer.wire]
            )
    else:
        for viewer in audience:
            viewer.send(frames[viewer.wire])


def _audience(scene: Audience, happening: happenings.Happening) -> Iterable[Watcher]:
    match happening:
        case happenings.Sound(position=position, volume=volume, predicted_by=predicted_by):
            return _without(_within(scene, position, HEARING_RANGE * max(volume, 1)), predicted_by)
        case happenings.Particles(position=position, is_far=is_far):
            return _within(scene, position, FAR_PARTICLE_RANGE if is_far else PARTICLE_RANGE)
        case happenings.Exploded(position) | happenings.Splashed(position):
            return _within(scene, position, BLAST_RANGE)
        case happenings.Gusted(position) | happenings.Smashed(position):
            return _within(scene, position, BLAST_RANGE)
        case happenings.MapEntityRemoved(chunk=chunk):
            return scene.watchers(chunk)
        case happenings.SignWritten(block) | happenings.GrillChanged(block):
            return scene.watchers(block.chunk)
        case happenings.BlockBroken(block, _, doer) | happenings.BlockCracked(block, doer):
            return _without(scene.watchers(block.chunk), doer)
        case happenings.BlockStruck(block):
            return _within(scene, block.center, HEARING_RANGE)
        case happenings.BlocksChanged((x, _, z)):
            return scene.watchers((x, z))
        case happenings.PistonMoved(block) | happenings.LidMoved(block):
            return scene.watchers(block.chunk)
    id = happening.entity.id
    if (
        isinstance(happening, happenings.StatusShown)
        and happening.status is happenings.Status.FINISHED_USING
    ):
        return (scene.audience[id],) if id in scene.audience else ()
    others = scene.tracked[id].viewers if id in scene.tracked else set()
    if isinstance(happening, happenings.PickedUp):
        # A client that lacks the collector shows the item flying to its own player.
        by = happening.collector.id
        knowing = scene.tracked[by].viewers if by in scene.tracked else set()
        return [each for each in others if each in knowing or each.player.id == by]
    if isinstance(happening, happenings.Swung) or id not in scene.audience:
        return others
    return (*others, scene.audience[id])


def _within(scene: Audience, position: Vec3, reach: float) -> list[Watcher]:
    viewers = scene.watchers(position.chunk)
    return [each for each in viewers if math.dist(each.player.position, position) < reach]


def _without(viewers: Iterable[Watcher], entity: happenings.Identified | None) -> Iterable[Watcher]:
    return (viewer for viewer in viewers if viewer.player is not entity)


def _encode(wire: Encoder, level: Level, happening: happenings.Happening) -> bytes:
    match happening:
        case happenings.Sound(name, position, volume, pitch, category):
            return wire.sound(name, category, position, volume, pitch)
        case happenings.Particles(name, position, count, spread, speed, is_far):
            return wire.particles(name, position, spread, speed, count, is_far)
        case happenings.Exploded(position, power):
            return wire.explosion(position, power)
        case happenings.Gusted(position, power):
            return wire.gust(position, power)
        case happenings.Smashed(position):
            return wire.smash(position.above(-0.2).block)
        case happenings.MapEntityRemoved(id):
            return wire.remove_entities([id])
        case happenings.GrillChanged(block, grill):
            return wire.grill(block, grill)
        case happenings.SignWritten(block, sign):
            return wire.sign(block, level.state_at(*block).name.endswith("hanging_sign"), sign)
        case happenings.Splashed(position, potion):
            color, is_instant = appearance.potion_color(potion), appearance.is_instant(potion)
            return wire.potion_splash(position.block, color, is_instant)
        case happenings.BlocksChanged(section, states):
            moving = blocks.state("moving_piston").block.ids  # which clients make for themselves
            return wire.blocks(section, {at: id for at, id in states.items() if id not in moving})
        case happenings.PistonMoved(block, name, facing, stroke):
            return wire.piston(block, name, facing, stroke)
        case happenings.BlockBroken(block, state):
            return wire.block_broken(block, state)
        case happenings.BlockCracked(block, digger, stage):
            return wire.block_cracks(digger.id, block, stage)
        case happenings.BlockStruck(block, face, is_heard):
            return wire.block_struck(block, face, is_heard)
        case happenings.LidMoved(block, is_open):
            return wire.chest_lid(block, level.state_at(*block).name, int(is_open))
        case happenings.Swung(entity, off_hand):
            return wire.swing(entity.id, off_hand)
        case happenings.CriticalHit(entity, magic):
            return wire.critical_hit(entity.id, magic)
        case happenings.Hurt(entity, damage_type, attacker, direct):
            return wire.damage(entity.id, damage_type, _id_of(attacker), _id_of(direct))
        case happenings.StatusShown(entity, status):
            return wire.entity_event(entity.id, status)
        case happenings.PickedUp(entity, collector, count):
            return wire.take_item(entity.id, collector.id, count)


def _id_of(entity: happenings.Identified | None) -> int | None:
    return entity.id if entity else None
