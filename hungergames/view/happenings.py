"""Who is shown each happening, and with which packet."""

from collections.abc import Callable
from typing import Protocol

from hungergames.core.geometry import ChunkPos, Vec3
from hungergames.protocol.encoder import Encoder
from hungergames.vanilla import blocks
from hungergames.view import appearance
from hungergames.view.audience import CROWD, NOBODY, Audience, Group
from hungergames.world import happenings
from hungergames.world.state import Level

HEARING_RANGE = 16  # at volume 1
PARTICLE_RANGE, FAR_PARTICLE_RANGE = 32, 96
BLAST_RANGE = 64
# With so much happening on one tick, an ordinary sound or puff goes only to those nearest to it.
BUSY, NEAREST, ALWAYS_WITHIN = 24, 24, 5

Encode = Callable[[Encoder], bytes]


class Scene(Protocol):
    level: Level
    audience: Audience

    def watchers(self, chunk: ChunkPos) -> Group: ...

    def viewers_of(self, entity_id: int) -> Group: ...

    def own_client(self, entity_id: int) -> Group: ...


def show(scene: Scene, happening: happenings.Happening) -> None:
    if isinstance(happening, happenings.AtPoint):
        scene.audience.send(*_at_point(scene, happening))
    elif isinstance(happening, happenings.Swung):
        _swing(scene, happening)
    elif isinstance(happening, happenings.OfEntity):
        scene.audience.send(*_of_entity(scene, happening))
    else:
        scene.audience.send(*_of_block(scene, happening))


def _at_point(scene: Scene, happening: happenings.AtPoint) -> tuple[Group, Encode]:
    at = happening.position
    if isinstance(happening, happenings.Sound):
        name, category, volume = happening.name, happening.category, happening.volume
        hearers = (
            _within(scene, at, HEARING_RANGE * volume)
            if volume > 1
            else _near(scene, at, HEARING_RANGE)
        )
        hearers = _without(scene, hearers, happening.predicted_by)
        return hearers, lambda wire: wire.sound(name, category, at, volume, happening.pitch)
    if isinstance(happening, happenings.Particles):
        cloud = happening.name, at, happening.spread, happening.speed, happening.count
        near = (
            _within(scene, at, FAR_PARTICLE_RANGE)
            if happening.is_far
            else _near(scene, at, PARTICLE_RANGE)
        )
        return near, lambda wire: wire.particles(*cloud, happening.is_far)
    near = _within(scene, at, BLAST_RANGE)
    match happening:
        case happenings.Exploded(_, power):
            return near, lambda wire: wire.explosion(at, power)
        case happenings.Gusted(_, power):
            return near, lambda wire: wire.gust(at, power)
        case happenings.Smashed():
            return near, lambda wire: wire.smash(at.above(-0.2).block)
        case happenings.Splashed(_, potion):
            color, is_instant = appearance.potion_color(potion), appearance.is_instant(potion)
            return near, lambda wire: wire.potion_splash(at.block, color, is_instant)


def _swing(scene: Scene, swung: happenings.Swung) -> None:
    id, audience = swung.entity.id, scene.audience
    viewers = scene.viewers_of(id)
    if swung.stab_ticks:
        model = swung.model
        see_stab = audience.where(viewers, lambda each: not model or model in each.packs.models)
        audience.send(see_stab, lambda wire: wire.stab(id, swung.stab_ticks))
        viewers ^= see_stab
    audience.send(viewers, lambda wire: wire.swing(id, swung.off_hand))


def _of_entity(scene: Scene, happening: happenings.OfEntity) -> tuple[Group, Encode]:
    id = happening.entity.id
    everyone = scene.viewers_of(id) | scene.own_client(id)
    match happening:
        case happenings.Hurt(_, kind, attacker, direct):
            return everyone, lambda wire: wire.damage(id, kind, _id_of(attacker), _id_of(direct))
        case happenings.CriticalHit(_, magic):
            return everyone, lambda wire: wire.critical_hit(id, magic)
        case happenings.StatusShown(_, status):
            is_private = status is happenings.Status.FINISHED_USING
            told = scene.own_client(id) if is_private else everyone
            return told, lambda wire: wire.entity_event(id, status)
        case happenings.PickedUp(_, by, count):
            # A client that lacks the collector shows the item flying to its own player.
            knowing = scene.viewers_of(by.id) | scene.own_client(by.id)
            return everyone & knowing, lambda wire: wire.take_item(id, by.id, count)


def _of_block(scene: Scene, happening: happenings.OfBlock) -> tuple[Group, Encode]:
    match happening:
        case happenings.BlocksChanged((x, _, z) as section, states):
            moving = blocks.state("moving_piston").block.ids  # which clients make for themselves
            sent = {at: id for at, id in states.items() if id not in moving}
            return scene.watchers((x, z)), lambda wire: wire.blocks(section, sent)
        case happenings.MapEntityRemoved(id, chunk):
            return scene.watchers(chunk), lambda wire: wire.remove_entities([id])
    block = happening.block
    watchers, name = scene.watchers(block.chunk), scene.level.state_at(*block).name
    match happening:
        case happenings.GrillChanged(_, grill):
            return watchers, lambda wire: wire.grill(block, grill)
        case happenings.SignWritten(_, sign):
            return watchers, lambda wire: wire.sign(block, name.endswith("hanging_sign"), sign)
        case happenings.PistonMoved(_, piston, facing, stroke):
            return watchers, lambda wire: wire.piston(block, piston, facing, stroke)
        case happenings.LidMoved(_, is_open):
            return watchers, lambda wire: wire.chest_lid(block, name, int(is_open))
        case happenings.BlockBroken(_, state, breaker):
            return _without(scene, watchers, breaker), lambda wire: wire.block_broken(block, state)
        case happenings.BlockCracked(_, digger, stage):
            others = _without(scene, watchers, digger)
            return others, lambda wire: wire.block_cracks(digger.id, block, stage)
        case happenings.BlockStruck(_, face, is_heard):
            near = _within(scene, block.center, HEARING_RANGE)
            return near, lambda wire: wire.block_struck(block, face, is_heard)


def _within(scene: Scene, position: Vec3, reach: float) -> Group:
    watchers = scene.watchers(position.chunk)
    return watchers & scene.audience.within(reach, position) if watchers else NOBODY


def _near(scene: Scene, position: Vec3, reach: float) -> Group:
    watchers = scene.watchers(position.chunk)
    if watchers.bit_count() <= CROWD or len(scene.level.happenings) < BUSY:
        return _within(scene, position, reach)
    return watchers & scene.audience.nearest(NEAREST, ALWAYS_WITHIN, reach, position)


def _without(scene: Scene, group: Group, entity: happenings.Identified | None) -> Group:
    return group & ~scene.own_client(entity.id) if entity else group


def _id_of(entity: happenings.Identified | None) -> int | None:
    return entity.id if entity else None
