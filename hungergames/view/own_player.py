"""What a client is told of its own player. It forgets all of it when the level changes."""

from hungergames.core.geometry import BlockPos
from hungergames.core.players import GameMode
from hungergames.protocol.clientbound import Attribute, EntityField
from hungergames.protocol.server import Client
from hungergames.view import appearance, attributes
from hungergames.view.tracked import changes
from hungergames.world.border import Border
from hungergames.world.inventory.inventory import Inventory
from hungergames.world.state import Entity, Player

# The client sets these itself, and being told an old value would undo what it has done since.
PREDICTED_FLAGS = appearance.SNEAKING | appearance.SPRINTING | appearance.SWIMMING


class OwnPlayer:
    def __init__(self, client: Client, player: Player) -> None:
        self._client = client
        self._player = player
        self._game_mode = player.game_mode
        self._abilities: tuple[GameMode, bool, bool] | None = None
        self._teleport_id = 0
        self._vehicle: Entity | None = None
        self._is_paused = False
        self._time_of_day: int | None = None
        self._weather = "clear"
        self._compass: BlockPos | None = None
        self._border: Border | None = None
        self._inventory: Inventory | None = None
        self._health: tuple[float, int, bool] | None = None
        self._experience: tuple[int, int] | None = None
        self._fields: appearance.Fields = {}
        self._effects: dict[str, tuple[int, int]] = {}
        self._attributes: dict[str, Attribute] = {}
        self._attribute_inputs: object = None
        self._field_inputs: object = None

    def flush_sky(self) -> None:
        level, send, wire = self._player.level, self._client.send, self._client.wire
        if level.time_of_day != self._time_of_day:
            self._time_of_day = level.time_of_day
            send(wire.fixed_time(level.time_of_day))
        self.show_weather(level.weather)

    def show_weather(self, weather: str) -> None:
        if weather != self._weather:
            self._weather = weather
            rain, thunder = float(weather != "clear"), float(weather == "thunder")
            self._client.send(self._client.wire.weather(rain, thunder))

    def flush_place(self) -> None:
        player, send, wire = self._player, self._client.send, self._client.wire
        if player.game_mode is not self._game_mode:
            self._game_mode = player.game_mode
            # A client reads its own from the player list too, which may be behind.
            send(wire.player_game_modes({player.uuid: player.game_mode}))
            send(wire.game_mode(player.game_mode))
        if self._abilities != (player.game_mode, player.frozen, player.may_fly):
            self._abilities = player.game_mode, player.frozen, player.may_fly
            # Its timers ran on through a pause, so the client is told them again.
            self._effects = dict.fromkeys(self._effects, (-1, 0))
            # With a walking speed of zero, being frozen does not narrow the field of view.
            speed = 0.0 if player.frozen else attributes.WALK_SPEED
            send(wire.abilities(player.may_fly, player.flying, player.is_creative, speed))
        if (compass := player.compass_target or player.level.map.center) != self._compass:
            self._compass = compass
            send(wire.default_spawn(player.level.name, compass))
        if (left := self._vehicle) is not player.vehicle:
            self._vehicle = player.vehicle
            if left:  # first, since a client ignores a teleport while it rides
                send(wire.passengers(left.id, [rider.id for rider in left.riders]))
        if (teleport := player.pending_teleport) and teleport.id != self._teleport_id:
            self._teleport_id = teleport.id
            send(wire.teleport(teleport.id, teleport.position, teleport.rotation))

    def flush_state(self) -> None:
        player, send, wire = self._player, self._client.send, self._client.wire
        if (border := player.level.border) is not self._border:
            self._border, now = border, player.level.now
            x, _, z = border.center
            send(wire.border(x, z, border.size_at(now), border.size, max(border.ends - now, 0)))
        if player.level.is_paused != self._is_paused:
            self._is_paused = player.level.is_paused
            send(wire.pause(self._is_paused))
        if player.inventory is not self._inventory:
            self._inventory = player.inventory
            send(wire.held_slot(player.inventory.selected))
        self.flush_sky()
        self._flush_effects()
        self._flush_attributes()
        self._flush_fields()
        vitals = player.vitals
        if (health := (vitals.health, vitals.food, vitals.saturation > 0)) != self._health:
            self._health = health
            send(wire.health(vitals.health, vitals.food, vitals.saturation))
        own = player.experience
        if (experience := (own.level, own.points)) != self._experience:
            self._experience = experience
            send(wire.experience(own.level, own.points / own.needed, own.total))

    def _flush_effects(self) -> None:
        active = self._player.vitals.effects
        if active or self._effects:
            self.show_effects({name: max(ends.items()) for name, ends in active.items()})

    def show_effects(self, effects: dict[str, tuple[int, int]]) -> None:
        player, send, wire = self._player, self._client.send, self._client.wire
        for name in self._effects.keys() - effects.keys():
            send(wire.remove_effect(player.id, name))
        for name, (amplifier, end) in changes(self._effects, effects).items():
            send(wire.add_effect(player.id, name, amplifier, end - player.level.now))
        self._effects = effects

    def _flush_attributes(self) -> None:
        player, equipped, rules = (
            self._player,
            self._player.inventory.equipped(),
            self._player.level.rules,
        )
        is_held_up = player.motion.paused_velocity is not None
        gear = [each and (each.item, each.enchantments, each.blade) for each in equipped]
        inputs = player.frozen, is_held_up, player.speed, self._effects, gear, rules.combat
        former, self._attribute_inputs = self._attribute_inputs, inputs
        if inputs == former:
            return
        current = attributes.of(player)
        if changed := changes(self._attributes, current):
            self._attributes, changed = current, attributes.keeping_sprint(player, changed)
            self._client.send(self._client.wire.attributes(player.id, changed))

    def _flush_fields(self) -> None:
        player = self._player
        inputs = appearance.field_inputs(player), player.vitals.air, player.vitals.absorption
        if inputs == self._field_inputs:
            return
        self._field_inputs = inputs
        fields, flags = appearance.fields(player), appearance.flags(player)
        del fields[EntityField.POSE]
        fields[EntityField.FLAGS] = flags & ~PREDICTED_FLAGS
        fields[EntityField.AIR] = player.vitals.air
        fields[EntityField.ABSORPTION] = player.vitals.absorption
        if changed := changes(self._fields, fields):
            self._fields = fields
            if EntityField.FLAGS in changed:
                changed[EntityField.FLAGS] = flags
            self._client.send(self._client.wire.entity_data(player.id, changed))
