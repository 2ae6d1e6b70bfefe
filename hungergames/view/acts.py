"""Turns a client's packets into its player's acts. The world decides what comes of them."""

from hungergames.core.items import EquipmentSlot
from hungergames.protocol import serverbound as said
from hungergames.vanilla.recipes import recipes
from hungergames.view.viewer import Viewer
from hungergames.world import game_modes, movement, spectating, windows
from hungergames.world.blocks import clicking, digging
from hungergames.world.combat import melee
from hungergames.world.fair_play import guesses
from hungergames.world.items import hands, using
from hungergames.world.player import Player
from hungergames.world.world import World


def perform(world: World, viewer: Viewer, packet: said.Packet) -> None:
    player, window = viewer.player, viewer.window
    movement.hear(player)
    match packet:
        case said.Move():
            movement.move(player, packet.position, packet.rotation, packet.on_ground)
        case said.TickEnd():
            pass
        case said.AcceptTeleport(id):
            movement.confirm_teleport(player, id)
        case said.PlayerLoaded():
            player.has_terrain = viewer.scene is not None and viewer.scene.level is player.level
            player.release_keys()  # any news of them was from the level before
        case said.Input(sneaking):
            player.sneaking = sneaking
        case said.Sprint(sprinting):
            player.sprinting = sprinting
        case said.Flying(flying):
            player.flying = player.is_spectator or (flying and player.may_fly)
        case said.Swing(off_hand):
            melee.swing(player, off_hand)
        case said.Attack(id) | said.SpectateEntity(id) if player.is_spectator:
            spectating.jump_to(player, player.level.players.get(id))
        case said.TeleportToEntity(uuid):
            spectating.jump_to(player, world.players.get(uuid))
        case said.Attack(id) if id in player.level.players:
            melee.attack(player, player.level.players[id])
        case said.Jab():
            melee.jab(player)
        case said.SelectSlot(index):
            hands.select(player, index)
        case said.SwapHands():
            hands.swap(player)
        case said.DropHeld(whole_stack):
            hands.drop(player, whole_stack)
            window.doubt_equipment()
        case said.ReleaseUse():
            using.release(player)
        case said.CancelUse():
            player.using = None
        case said.UseItem(off_hand, sequence, yaw, pitch):
            movement.turn(player, (yaw, pitch))
            using.use(player, _hand(off_hand))
            viewer.predicted(sequence)
            if player.using is None:
                window.doubt_equipment()
        case said.UseOnBlock(off_hand, position, face, cursor, sequence):
            guesses.note_click(player, _hand(off_hand), position, face)
            clicking.click(player, _hand(off_hand), position, face, cursor)
            viewer.predicted(sequence, position, position.beside(face))
            window.doubt_equipment()
        case said.Dig(action, position, _, sequence):
            _dig(player, packet)
            viewer.predicted(sequence, *([] if action is said.DigAction.ABORT else [position]))
        case said.ChangeDigFace(face, sequence):
            digging.turn_to(player, face)
            viewer.predicted(sequence)
        case said.Click(id, _, slot, button, mode) if window.is_open(id):
            windows.click(player, slot, button, mode)
            window.clicked(packet)
        case said.PlaceRecipe(id, number, fill_up) if window.is_open(id):
            recipe = recipes()[number] if 0 <= number < len(recipes()) else None
            if recipe and not windows.lay_out(player, recipe, fill_up):
                viewer.send(viewer.wire.ghost_recipe(id, recipe))
        case said.SetCreativeSlot(slot, item, count):
            game_modes.conjure(player, slot, item, count)
        case said.CloseWindow(id) if window.is_open(id):
            windows.close(player)
            window.closed_by_client()
        case said.PackAnswer():
            viewer.pack.answered(packet)
        case said.ClientInformation():
            dress(player, packet)


def dress(player: Player, options: said.ClientInformation) -> None:
    player.skin_parts, player.left_handed = options.skin_parts, options.left_handed


def _hand(off_hand: bool) -> EquipmentSlot:
    return EquipmentSlot.OFF_HAND if off_hand else EquipmentSlot.MAIN_HAND


def _dig(player: Player, packet: said.Dig) -> None:
    match packet.action:
        case said.DigAction.START:
            digging.start(player, packet.position, packet.face)
        case said.DigAction.ABORT:
            digging.abort(player)
        case said.DigAction.FINISH:
            digging.finish(player, packet.position)
