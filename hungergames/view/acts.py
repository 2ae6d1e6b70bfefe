"""Turns a client's packets into its player's acts. The world decides what comes of them."""

from hungergames.core.items import EquipmentSlot
from hungergames.protocol import serverbound
from hungergames.vanilla.recipes import recipes
from hungergames.view.viewer import Viewer
from hungergames.world import clicking_entities, game_modes, movement, spectating, windows
from hungergames.world.blocks import clicking, digging
from hungergames.world.fair_play import clients, guesses, hits
from hungergames.world.items import hands, signs, using
from hungergames.world.state import Player
from hungergames.world.vehicles import riding
from hungergames.world.world import World

# Frequent, and the client changes nothing on its own side that it could have wrong.
_NOT_PREDICTED = serverbound.Swing, serverbound.Attack, serverbound.Input, serverbound.Sprint


def perform(world: World, viewer: Viewer, packet: serverbound.Packet) -> None:
    player = viewer.player
    if type(packet) is serverbound.Move:
        if player.camera is None:
            movement.move(player, packet.position, packet.rotation, packet.on_ground)
    elif type(packet) is serverbound.TickEnd:
        movement.hear(player)
        player.client_ticks += 1
    elif type(packet) is serverbound.Pong:  # which a proxy may send for a client that has stalled
        clients.pong(player, packet.id)
    else:
        movement.hear(player)
        if not viewer.looting.holds(packet):
            _act(world, viewer, packet)


def resume(world: World, viewer: Viewer) -> None:
    """With the packets that had to wait, and now need not."""
    for packet in viewer.looting.due():
        _act(world, viewer, packet)


def _act(world: World, viewer: Viewer, packet: serverbound.Packet) -> None:
    player, window = viewer.player, viewer.window
    if type(packet) not in _NOT_PREDICTED:
        viewer.doubt()
    match packet:
        case serverbound.MoveVehicle(position, yaw):
            riding.steer(player, position, yaw)
        case serverbound.Paddle(left, right):
            riding.paddle(player, left, right)
        case serverbound.WriteSign(position, is_front, lines):
            signs.write(player, position, is_front, lines)
        case serverbound.AcceptTeleport(id):
            movement.confirm_teleport(player, id)
        case serverbound.PlayerLoaded():
            player.has_terrain = viewer.scene is not None and viewer.scene.level is player.level
            player.release_keys()  # any news of them was from the level before
        case serverbound.Input(sneaking):
            if sneaking and not player.sneaking:
                spectating.let_go(player)
            player.sneaking = sneaking
            if sneaking:
                riding.sneak(player)
        case serverbound.Sprint(sprinting):
            player.sprinting = sprinting
        case serverbound.Flying(flying):
            player.flying = player.is_spectator or (flying and player.may_fly)
        case serverbound.Swing(off_hand):
            hits.swing(player, off_hand)
        case serverbound.Attack(id) | serverbound.SpectateEntity(id) if player.is_spectator:
            spectating.watch(player, player.level.players.get(id))
        case serverbound.TeleportToEntity(uuid):
            spectating.jump_to(player, world.players.get(uuid))
        case serverbound.Attack(id):
            clicking_entities.left_click(player, id)
        case serverbound.Interact(id):
            clicking_entities.right_click(player, id)
        case serverbound.Jab():
            hits.jab(player)
        case serverbound.SelectSlot(index):
            hands.select(player, index)
        case serverbound.SwapHands():
            hands.swap(player)
        case serverbound.DropHeld(whole_stack):
            hands.drop(player, whole_stack)
            window.doubt_equipment()
        case serverbound.ReleaseUse():
            using.release(player)
        case serverbound.CancelUse():
            player.using = None
        case serverbound.UseItem(off_hand, sequence, yaw, pitch):
            movement.turn(player, (yaw, pitch))
            using.use(player, _hand(off_hand))
            viewer.predicted(sequence)
            if player.using is None:
                window.doubt_equipment()
        case serverbound.UseOnBlock(off_hand, position, face, cursor, sequence):
            guesses.note_click(player, _hand(off_hand), position, face)
            clicking.click(player, _hand(off_hand), position, face, cursor)
            viewer.predicted(sequence, position, position.beside(face))
            window.doubt_equipment()
        case serverbound.Dig(action, position, _, sequence):
            _dig(player, packet)
            viewer.predicted(
                sequence, *([] if action is serverbound.DigAction.ABORT else [position])
            )
        case serverbound.ChangeDigFace(face, sequence):
            digging.turn_to(player, face)
            viewer.predicted(sequence)
        case serverbound.Click(id, _, slot, button, mode) if window.is_open(id):
            windows.click(player, slot, button, mode)
            window.clicked(packet)
        case serverbound.PlaceRecipe(id, number, fill_up) if window.is_open(id):
            recipe = recipes()[number] if 0 <= number < len(recipes()) else None
            if recipe and not windows.lay_out(player, recipe, fill_up):
                viewer.send(viewer.wire.ghost_recipe(id, recipe))
        case serverbound.PressButton(id, button) if window.is_open(id):
            windows.press(player, button)
            window.doubt_result()
        case serverbound.RenameItem(name, is_muted) if player.menu.kind == "anvil":
            windows.rename(player, None if window.shows_name(name) else name, is_muted)
            window.doubt_result()
        case serverbound.SetCreativeSlot(slot, item, count):
            game_modes.set_creative_slot(player, slot, item, count)
        case serverbound.CloseWindow(id) if window.is_open(id):
            windows.close(player)
            window.closed_by_client()
        case serverbound.PackAnswer():
            viewer.packs.answered(packet)
        case serverbound.ClientInformation():
            dress(player, packet)


def dress(player: Player, options: serverbound.ClientInformation) -> None:
    player.skin_parts, player.left_handed = options.skin_parts, options.left_handed


def _hand(off_hand: bool) -> EquipmentSlot:
    return EquipmentSlot.OFF_HAND if off_hand else EquipmentSlot.MAIN_HAND


def _dig(player: Player, packet: serverbound.Dig) -> None:
    match packet.action:
        case serverbound.DigAction.START:
            digging.start(player, packet.position, packet.face)
        case serverbound.DigAction.ABORT:
            digging.abort(player)
        case serverbound.DigAction.FINISH:
            digging.finish(player, packet.position)
