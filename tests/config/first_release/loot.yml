# What chests hold. docs/loot.md describes every key, and which items work on this server.
#
# A chest gets `rolls` stacks. Each is drawn from `items`, with a chance in proportion to its
# weight. The weights here add up to 1000, so 10 is one stack in a hundred.
#
# Other tables claim chests by conditions, and the first whose conditions all hold wins:
#   within: 12              blocks from the centre; also `beyond`
#   containers: [barrel]    or chest, trapped_chest, copper_chest
#   at: [[10, 64, -3]]      these chests
#   from_refill: 1          from the first of game.yml's `refills` on
#   supply_drop: true       game.yml's `supply_drops`, and nothing else

tables:
  default:
    rolls: 4-7
    items:
      # Weapons. Axes hit hard, so they are rarer than swords. A diamond sword must be crafted.
      - {item: wooden_sword, weight: 55}
      - {item: stone_sword, weight: 45}
      - {item: golden_sword, weight: 10, enchants: {sharpness: 1}}
      - {item: wooden_axe, weight: 23}
      - {item: stone_axe, weight: 8}
      - {item: iron_sword, weight: 8}
      - item: iron_sword
        weight: 1
        name: "&6Career's Blade"
        lore: ["&7A gift from a sponsor"]
        enchants: {sharpness: 1}

      # Bows, and things to throw
      - {item: bow, weight: 25}
      - {item: bow, weight: 2, name: "&6Huntress's Bow", enchants: {power: 1}}
      - {item: crossbow, weight: 6}
      - {item: arrow, weight: 60, amount: 2-6}
      - {item: spectral_arrow, weight: 5, amount: 2-3}
      - {item: tipped_arrow, weight: 5, amount: 1-2, potion: slowness}
      - {item: fishing_rod, weight: 15}
      - {item: snowball, weight: 12, amount: 3-8}
      - {item: egg, weight: 8, amount: 2-5}

      # Armour
      - {item: leather_helmet, weight: 35}
      - {item: leather_chestplate, weight: 35}
      - {item: leather_leggings, weight: 35}
      - {item: leather_boots, weight: 35}
      - {item: golden_helmet, weight: 11}
      - {item: golden_chestplate, weight: 11}
      - {item: golden_leggings, weight: 11}
      - {item: golden_boots, weight: 11}
      - {item: chainmail_helmet, weight: 9}
      - {item: chainmail_chestplate, weight: 9}
      - {item: chainmail_leggings, weight: 9}
      - {item: chainmail_boots, weight: 9}
      - {item: iron_helmet, weight: 6}
      - {item: iron_chestplate, weight: 4}
      - {item: iron_leggings, weight: 4}
      - {item: iron_boots, weight: 6}
      - {item: shield, weight: 10}

      # Food
      - {item: bread, weight: 55, amount: 1-3}
      - {item: apple, weight: 45, amount: 1-3}
      - {item: baked_potato, weight: 30, amount: 1-3}
      - {item: cooked_chicken, weight: 25, amount: 1-2}
      - {item: cooked_beef, weight: 20, amount: 1-2}
      - {item: cooked_porkchop, weight: 15, amount: 1-2}
      - {item: pumpkin_pie, weight: 20, amount: 1-2}
      - {item: melon_slice, weight: 20, amount: 2-5}
      - {item: cookie, weight: 15, amount: 2-5}
      - {item: mushroom_stew, weight: 15}
      - {item: cake, weight: 5}
      - {item: golden_carrot, weight: 10, amount: 1-2}
      - {item: golden_apple, weight: 8}

      # For crafting
      - {item: stick, weight: 30, amount: 1-2}
      - {item: iron_ingot, weight: 25, amount: 1-2}
      - {item: diamond, weight: 7}
      - {item: oak_planks, weight: 12, amount: 4-8}

      # Tricks and potions
      - {item: cobweb, weight: 12, amount: 1-2}
      - {item: flint_and_steel, weight: 6}
      - {item: tnt, weight: 4}
      - {item: ender_pearl, weight: 6}
      - {item: potion, weight: 7, potion: healing}
      - {item: potion, weight: 3, potion: fire_resistance}
      - {item: splash_potion, weight: 5, potion: healing}
      - {item: splash_potion, weight: 3, potion: harming}
      - {item: splash_potion, weight: 4, potion: slowness}

      # Power-ups, defined below
      - {power_up: tracker, weight: 14}
      - {power_up: speed, weight: 12}
      - {power_up: glow, weight: 10}
      - {power_up: regeneration, weight: 9}
      - {power_up: invisibility, weight: 6}
      - {power_up: strength, weight: 4}

  supply_drop:
    supply_drop: true
    rolls: 4-5
    items:
      - {item: iron_sword, weight: 4, enchants: {sharpness: 1}}
      - {item: diamond_sword, weight: 1}
      - {item: bow, weight: 3, enchants: {power: 2}}
      - {item: arrow, weight: 4, amount: 8-16}
      - {item: iron_chestplate, weight: 3, enchants: {protection: 1}}
      - {item: iron_leggings, weight: 3, enchants: {protection: 1}}
      - {item: diamond_helmet, weight: 2}
      - {item: diamond_boots, weight: 2}
      - {item: golden_apple, weight: 5, amount: 1-2}
      - {item: ender_pearl, weight: 3}
      - {power_up: strength, weight: 2}

  refill:
    from_refill: 1
    rolls: 3-5
    items:
      - {item: iron_sword, weight: 6}
      - {item: iron_axe, weight: 2}
      - {item: bow, weight: 5}
      - {item: arrow, weight: 12, amount: 4-8}
      - {item: iron_helmet, weight: 5}
      - {item: iron_chestplate, weight: 4}
      - {item: iron_leggings, weight: 4}
      - {item: iron_boots, weight: 5}
      - {item: shield, weight: 3}
      - {item: cooked_beef, weight: 16, amount: 2-4}
      - {item: golden_apple, weight: 4}
      - {item: diamond, weight: 4}
      - {item: stick, weight: 5}
      - {item: ender_pearl, weight: 2}
      - {item: splash_potion, weight: 4, potion: healing}
      - {power_up: tracker, weight: 5}
      - {power_up: speed, weight: 3}

# What players start with. They choose with /hg kit; one named `default` is for those who do not.
# kits:
#   archer:
#     items: [{item: bow}, {item: arrow, amount: 4}]
#   champion:
#     permission: hungergames.winner
#     items: [{item: wooden_sword}, {item: golden_helmet}]

# A right-click uses one up. `effect` is glow, tracker, or a potion effect such as jump_boost.
power_ups:
  glow:
    item: glowstone_dust
    name: "&eGlow"
    lore: ["&7Right-click to see nearby tributes through walls"]
    effect: glow
    duration: 15s
    radius: 48
  speed:
    item: sugar
    name: "&bSpeed"
    lore: ["&7Right-click to run faster"]
    effect: speed
    level: 2
    duration: 15s
  strength:
    item: blaze_powder
    name: "&cStrength"
    lore: ["&7Right-click to hit harder"]
    effect: strength
    duration: 10s
  regeneration:
    item: ghast_tear
    name: "&dRegeneration"
    lore: ["&7Right-click to heal over time"]
    effect: regeneration
    level: 2
    duration: 10s
  invisibility:
    item: phantom_membrane
    name: "&fInvisibility"
    lore: ["&7Right-click to vanish", "&7Armour and held items still show"]
    effect: invisibility
    duration: 20s
  tracker:
    item: compass
    name: "&aTracker"
    lore: ["&7Right-click to track the nearest tribute"]
    effect: tracker
    duration: 60s
