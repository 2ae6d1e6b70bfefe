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


def show_all(scene: Scene) -> None:
    nearest = _nearest_to_each(scene)
    for happening in scene.level.happenings:
        if isinstance(happening, happenings.SoundOrPuff):
            _sound_or_puff(scene, happening, nearest.get(id(happening)))
        elif isinstance(happening, happenings.Swung):
            _swing(scene, happening)
        elif isinstance(happening, happenings.OfEntity):
            scene.audience.send(*_of_entity(scene, happening))
        elif isinstance(happening, happenings.Blast):
            scene.audience.send(*_of_blast(scene, happening))
        else:
            scene.audience.send(*_of_block(scene, happening))


def _nearest_to_each(scene: Scene) -> dict[int, Group]:
    """On a busy tick in a crowd, who gets each ordinary sound and puff, by its `id`."""
    if len(scene.level.happenings) < BUSY or len(scene.audience.bits) <= CROWD:
        return {}
    spots = {
        id(each): (each.position, _reach_of(each))
        for each in scene.level.happenings
        if (type(each) is happenings.Sound and each.volume <= 1)
        or (type(each) is happenings.Particles and not each.is_far)
    }
    groups = scene.audience.nearest(NEAREST, ALWAYS_WITHIN, list(spots.values())) if spots else []
    return dict(zip(spots, groups, strict=True))


def _reach_of(happening: happenings.SoundOrPuff) -> float:
    if isinstance(happening, happenings.Sound):
        return HEARING_RANGE * max(happening.volume, 1)
    return FAR_PARTICLE_RANGE if happening.is_far else PARTICLE_RANGE


def _sound_or_puff(scene: Scene, happening: happenings.SoundOrPuff, near: Group | None) -> None:
    at, name = happening.position, happening.name
    group = scene.watchers(at.chunk)
    if group:
        group &= scene.audience.within(_reach_of(happening), at) if near is None else near
    if isinstance(happening, happenings.Sound):
        sound = name, happening.category, at, happening.volume, happening.pitch
        group = _without(scene, group, happening.predicted_by)
        scene.audience.send(group, lambda wire: wire.sound(*sound))
    else:
        cloud = name, at, happening.spread, happening.speed, happening.count, happening.is_far
        scene.audience.send(group, lambda wire: wire.particles(*cloud))


def _of_blast(scene: Scene, happening: happenings.Blast) -> tuple[Group, Encode]:
    at = happening.position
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


def _without(scene: Scene, group: Group, entity: happenings.Identified | None) -> Group:
    return group & ~scene.own_client(entity.id) if entity else group


def _id_of(entity: happenings.Identified | None) -> int | None:
    return entity.id if entity else None
