knife:
  name: "Knife"
  bare_hands: "Bare hands"
  gap: " "
  put_away: "&7{weapon} [Q]"
  in_hand: "&e&l{weapon}"
  with_ammo: "{weapon} &f{ammo}"
  pack_prompt: "This pack gives the knife its own looks. You can play without it."
