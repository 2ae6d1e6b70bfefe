kills:
  yours: "&aHas eliminado a &f{name}&a. &7{count} {count|baja|bajas}"
  first_blood: "&4Primera sangre: &c{name}"
  final_two: "&6&lQuedan dos: &e{one} &6y &e{other}"
  place: "&eQuedas en el puesto {place} de {count}"
  team_lives: "&eTu equipo sigue luchando"
  hearts: "&7A {name} le quedaban &c{hearts} ❤&7."

border:
  outside: "&c¡Estás fuera del borde!"
  coming: "&e¡Se acerca el borde!"
  run: "{warning} &f{arrow} Corre al {bearing}, {distance} {distance|bloque|bloques}"
  bearing: {"n": norte, ne: noreste, e: este, se: sureste, s: sur, sw: suroeste, w: oeste, nw: noroeste}

card:
  heading: "&6&m     &r &6&l{game} &7{map} &6&m     "
  place: " &e#{place} &f{names} &7({kills} {kills|baja|bajas})"
  yours: " &aQuedas en el puesto {place} de {count}, con {kills} {kills|baja|bajas}."
  your_kills: " &aHas hecho {kills} {kills|baja|bajas}."
  bots: " &7Han jugado bots de práctica, así que esta ronda no da premios ni cuenta en tus estadísticas."
  interrupted: " &7La ronda se interrumpió, así que no cuenta en tus estadísticas."
  links: " {links}"
  page: "&b&n[Ronda {round} en la web]"
  play_again: "&a&l[Jugar otra vez]"
