knife:
  name: "Cuchillo"
  bare_hands: "Manos vacías"
  gap: " "
  put_away: "&7{weapon} [Q]"
  in_hand: "&e&l{weapon}"
  with_ammo: "{weapon} &f{ammo}"
  pack_prompt: "Este paquete le da al cuchillo su propio aspecto. Puedes jugar sin él."
