# The knife, a sidearm that Q swaps with the held weapon. Every key is optional, and the values here
# are the defaults. All of them follow /hg reload at once. See docs/hosting/reference/knife.md.

games: [zombie_event] # which games have it: any but `siege`, such as `hunger_games` or a plugin's
damage: 4 # in half hearts, before armour
stab_time: 0.5s # no attack counts until the stab before it is over

# The resource pack with the knife's own model. Without it players see a stone sword.
pack:
  url: null # where players reach `pack.port`, such as `http://play.example.com:8081`
  port: 8081 # serves the pack on the `host` of server.yml, and is opened only when `pack.url` is set

# How the pack's knife sits in the hand. A left hand gets the mirror image.
grip:
  first_person: # as its holder sees it: x is right, y up, z backwards
    position: [0, 1, 0] # of the handle's middle, in sixteenths of a block
    rotation: [-15, -60, 10] # in degrees about x, y and z; at zero it points along y, edge towards -x
    scale: 0.7 # its size
  third_person: # as others see it: x is outwards, y forwards, z up the arm
    position: [0, -1.5, 1.5] # as above
    rotation: [10, -90, 0] # as above
    scale: 0.85 # as above
