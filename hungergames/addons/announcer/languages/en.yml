kills:
  yours: "&aYou killed &f{name}&a. &7{count} {count|kill|kills}"
  first_blood: "&4First blood: &c{name}"
  final_two: "&6&lThe final two: &e{one} &6and &e{other}"
  place: "&eYou placed #{place} of {count}"
  team_lives: "&eYour team fights on"
  hearts: "&7{name} had &c{hearts} ❤ &7left."

border:
  outside: "&cYou are outside the border!"
  coming: "&eThe border is coming!"
  run: "{warning} &f{arrow} Run {bearing}, {distance} {distance|block|blocks}"
  bearing: {"n": north, ne: north-east, e: east, se: south-east, s: south, sw: south-west, w: west, nw: north-west}

card:
  heading: "&6&m     &r &6&l{game} &7{map} &6&m     "
  place: " &e#{place} &f{names} &7({kills} {kills|kill|kills})"
  yours: " &aYou placed #{place} of {count}, with {kills} {kills|kill|kills}."
  your_kills: " &aYou had {kills} {kills|kill|kills}."
  bots: " &7Practice bots played, so this round gives no prizes and is left out of your stats."
  interrupted: " &7The round was interrupted, so it is left out of your stats."
  links: " {links}"
  page: "&b&n[Round {round} on the web]"
  play_again: "&a&l[Play again]"
