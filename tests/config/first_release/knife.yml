# The knife, a sidearm that Q swaps with the held weapon. Every key is optional, and the values here
# are the defaults. All of them follow /hg reload at once. docs/knife.md describes every key.

games: [zombie_event] # add hunger_games to have it there too
damage: 4 # in half hearts, before armour
stab_time: 0.5s # no attack counts until the stab before it is over

# The resource pack with the knife's own model. Without it players see a stone sword.
pack:
  url: null # where players reach the port below, such as http://play.example.com:8081
  port: 8081 # serves the pack and nothing else, and is opened only when url is set

# How the pack's knife sits in the hand. It turns about the middle of its handle.
grip:
  first_person: # as its holder sees it: x is right, y up, z backwards
    position: [0, 1, 0] # in sixteenths of a block
    rotation: [-15, -60, 10] # in degrees about x, y and z
    scale: 0.7
  third_person: # as others see it: x is outwards, y forwards, z up the arm
    position: [0, -1.5, 1.5]
    rotation: [10, -90, 0]
    scale: 0.85
