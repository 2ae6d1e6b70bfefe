"""Two lines under the sidebar: the weapon that is put away, and the one in hand."""

from hungergames.api import ItemStack, Message, Player, Words, item_type


def lines(player: Player) -> list[Message]:
    if player.can_fly:  # as spectators and those in creative mode can
        return []
    weapon, knife = player.item_in(player.slot), Message("knife.name")
    away, in_hand = (_name(weapon), knife) if player.drawn else (knife, _loaded(player, weapon))
    return [
        Message("knife.gap"),
        Message("knife.put_away", weapon=away),
        Message("knife.in_hand", weapon=in_hand),
    ]


def _loaded(player: Player, weapon: ItemStack | None) -> Words:
    """Its name, and its ammunition if it has any."""
    ammo: int | str
    if weapon and weapon.item in ("bow", "crossbow"):
        plain = (each for each in player.items if not each.power_up)
        arrows = sum(each.count for each in plain if "arrows" in item_type(each.item).tags)
        ammo = arrows if weapon.item == "bow" else f"{len(weapon.charged[:1])}/{arrows}"
    elif weapon and item_type(weapon.item).max_stack > 1:
        ammo = weapon.count
    else:
        return _name(weapon)
    return Message("knife.with_ammo", weapon=_name(weapon), ammo=ammo)


def _name(stack: ItemStack | None) -> Words:
    if stack is None:
        return Message("knife.bare_hands")
    return stack.label or stack.name or item_type(stack.item).name
