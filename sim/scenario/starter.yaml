# Change anything here, then: footpad check FILE, and footpad run FILE.
# Indent with spaces. A # starts a comment.
name: My dungeon

# Sizes are in feet unless you say otherwise (9x12 m).
# light: dark, dim, normal, bright or moonlit; or torchlit, candlelit, pitch black and so on.
# terrain: cover, open, noisy, soft and more; or pillars, gravel, rugs, rain and so on.
rooms:
  entrance: {size: 20x20, light: moonlit}
  guardroom: {size: 30x40, light: torchlit}
  hall: {size: 50x40, light: candlelit, terrain: [pillars, rugs]}
  vault: {size: 20x20, light: dark}

# door: open, closed, locked, stuck, bars or secret. With no length, it is just a doorway.
corridors:
  - {from: entrance, to: hall, length: 60, light: dim}
  - {from: hall, to: guardroom, length: 10, door: open}
  - {from: hall, to: vault, length: 20, light: dark, door: locked}

start: entrance
goal: {steal: vault, minutes: 2}   # or just a room; or eavesdrop, tail or take_out; or a list
exit: entrance
pace: careful                      # or hurried

# dex is the modifier, and mind a percentage. Also: armour, speed, gear, light, pick_locks.
sneakers:
  Wren: {class: thief, level: 3, dex: +1, mind: 55%}

# Each stands `at` a post or walks a `patrol`. alertness: asleep, bored, normal or alert.
sentries:
  guards: {at: guardroom, count: 2, vigilance: 40%, alertness: bored}
  watchman: {patrol: [guardroom, hall], vigilance: 50%}
