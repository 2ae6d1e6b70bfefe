round:
  starting: "&6Empieza una ronda con {count} tributos en {map}."
  rules: "&c&l¡Prohibido aliarse! &eGana el último con vida."
  team_rules: "&c&l¡Prohibido aliarse &centre equipos! &eGana el último equipo con vida."
  extended: "&eLa ronda se alarga {time}."
  refilled: "&aLos cofres se han rellenado."
  supply_drop: "&dHan caído suministros en {x}, {y}, {z}."
  deathmatch_soon: "&cEl combate final empieza en {seconds} {seconds|segundo|segundos}."
  deathmatch: "&c&l¡Combate final!"
  team_won: "&6&l{team} &egana los Juegos del Hambre: {names}"
  grace: "&aNadie puede herir a otro jugador durante {seconds} {seconds|segundo|segundos}."
  grace_over: "&cLa tregua ha terminado."
  won: "&6&l¡{name} &egana los Juegos del Hambre!"

title:
  rule: "&cProhibido aliarse"
  deathmatch: "&cCombate final"

border:
  shrinking: "&bEl borde se reduce a tamaño {size} en {seconds} {seconds|segundo|segundos}."
  closed: "&bEl borde se ha cerrado. Si en {seconds} {seconds|segundo|segundos} no queda un solo tributo, nadie gana."

sidebar:
  grace: "Fin de la tregua: &a{time}"
  refill: "Relleno: &a{time}"
  supply_drop: "Suministros: &a{time}"
  deathmatch: "Combate final: &c{time}"
  border: "Borde: &a{size}"

teaming:
  warning: "&c&l¡Prohibido aliarse! &cParece que vas con {name}. Si no hay pelea ni distancia, ambos brillarán."
  exposed: "&cBrillas durante {seconds} {seconds|segundo|segundos} por aliarte, y se ha avisado al personal."
  report: "&6[Alianza] &e{one} y {other}: {in_reach} s al alcance, {abreast} s lado a lado, {stops} {stops|parada|paradas} juntos, {damage} de daño entre ellos. Atacaron juntos a: {victims}."
  nobody: "nadie"

hg:
  deathmatch_called: "&cEl combate final ya se ha anunciado."

bar:
  grace: "La tregua termina en {time}"
  refill: "Los cofres se rellenan en {time}"
  supply_drop: "Suministros en {time}"
  deathmatch: "Combate final en {time}"
  shrink: "El borde se encoge en {time}"
  shrinking: "El borde se está encogiendo: {time}"
  draw: "Empate en {time}"

help:
  hg_refill: "Rellena los cofres"
  hg_deathmatch: "Convoca el combate final"
  hg_extend: "Añade tiempo a una ronda"
