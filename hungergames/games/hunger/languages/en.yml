round:
  starting: "&6A round is starting with {count} tributes on {map}."
  rules: "&c&lNo teaming! &eThe last one alive wins."
  team_rules: "&c&lNo teaming &cbetween teams! &eThe last team alive wins."
  extended: "&eThe round has been extended by {time}."
  refilled: "&aThe chests have been refilled."
  supply_drop: "&dA supply drop has landed at {x}, {y}, {z}."
  deathmatch_soon: "&cThe deathmatch starts in {seconds} {seconds|second|seconds}."
  deathmatch: "&c&lDeathmatch!"
  team_won: "&6&l{team} &ewins the Hunger Games: {names}"
  grace: "&aNobody can hurt another player for {seconds} {seconds|second|seconds}."
  grace_over: "&cThe grace period is over."
  won: "&6&l{name} &ewins the Hunger Games!"

title:
  rule: "&cNo teaming"
  deathmatch: "&cDeathmatch"

border:
  shrinking: "&bThe border is shrinking to size {size} over {seconds} {seconds|second|seconds}."
  closed: "&bThe border has closed. Unless one tribute is left in {seconds} {seconds|second|seconds}, nobody wins."

sidebar:
  grace: "Grace ends: &a{time}"
  refill: "Refill: &a{time}"
  supply_drop: "Supply drop: &a{time}"
  deathmatch: "Deathmatch: &c{time}"
  border: "Border: &a{size}"

teaming:
  warning: "&c&lNo teaming! &cYou seem to be teaming with {name}. Fight or part, or you will both glow."
  exposed: "&cYou glow for {seconds} {seconds|second|seconds} for teaming, and staff have been told."
  report: "&6[Teaming] &e{one} and {other}: {in_reach}s within reach, {abreast}s side by side, {stops} {stops|stop|stops} together, {damage} damage between them. Ganged up on: {victims}."
  nobody: "nobody"

hg:
  deathmatch_called: "&cThe deathmatch has already been called."

bar:
  grace: "Grace ends in {time}"
  refill: "Chests refill in {time}"
  supply_drop: "Supply drop in {time}"
  deathmatch: "Deathmatch in {time}"
  shrink: "The border shrinks in {time}"
  shrinking: "The border is shrinking: {time}"
  draw: "Nobody wins in {time}"

help:
  hg_refill: "Refills the chests"
  hg_deathmatch: "Calls the deathmatch"
  hg_extend: "Adds time to a round"
