"""What a client is sent about its window, on a whole server."""

from hungergames.core.items import ItemStack
from hungergames.core.text import Message
from hungergames.protocol.framing import frame
from hungergames.protocol.serverbound import Click
from hungergames.protocol.wire import string, varint
from hungergames.vanilla import blocks
from hungergames.world import windows
from hungergames.world.workstations.anvils import AnvilMenu
from tests.app.kit import Rig


def at_an_anvil(folder):
    rig = Rig(folder)
    peer = rig.join("Smith")
    player = peer.player
    position = player.position.block
    player.level.set_state(position, blocks.state("anvil"))
    windows.open_at(player, AnvilMenu(player, position), (position,))
    rig.tick()
    player.rules = player.rules.changed(move_items=True)
    return rig, peer


def send(peer, name, *fields):
    peer.write(frame(peer.packet("play", name, *fields)))


def test_an_item_may_be_used_in_the_tick_that_a_small_window_closes(tmp_path):
    rig, peer = at_an_anvil(tmp_path)
    send(peer, "container_close", varint(peer.window.id))
    send(peer, "use_item", bytes(10))
    rig.tick()
    assert (peer.is_playing, peer.player.menu.kind) == (True, None)


def test_a_click_that_changes_the_window_may_name_any_slot(tmp_path):
    rig, peer = at_an_anvil(tmp_path)
    windows.close(peer.player)  # as a plugin's listener may, during the click
    peer.window.clicked(Click(peer.window.id, 0, 0, 0, 0, (45,)))
    rig.tick()
    assert peer.window.id == 0


def test_an_anvil_knows_a_name_that_each_reads_in_their_own_language(tmp_path):
    _, peer = at_an_anvil(tmp_path)
    player = peer.player
    player.menu.carried = ItemStack("stick", label=Message("chat.plain", text="Wand"))
    windows.click(player, 0, 0, 0)
    for typed, result in (("Wand", None), ("Wane", "Wane")):
        send(peer, "rename_item", string(typed))
        made = player.menu.stacks()[2]
        assert (made and str(made.name)) == result
