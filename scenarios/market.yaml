# Eavesdropping and tailing in broad daylight. The crowd is all the cover there is.
# Try: footpad run market --set sneakers.Finch.mind=40
name: Market Day
notes: Overhear what the fence is selling, and then see where her courier takes it.

light: normal
terrain: crowded

rooms:
  inn yard: {size: 30x30}
  cloth market: {size: 70x50, terrain: [crowded, stalls]}
  fountain square: {size: 60x60, light: daylight}
  fish market: {size: 60x40, terrain: [crowded, stalls]}
  spice booth: {size: 50x40, light: shadowy, terrain: [crowded, curtains]}
  quayside: {size: 80x40, terrain: [wind, crates]}

# The squares open into one another, so nobody has to squeeze past in an alley.
corridors:
  - {from: inn yard, to: cloth market, length: 40}
  - {from: cloth market, to: fountain square}
  - {from: fountain square, to: fish market}
  - {from: fish market, to: quayside}
  - {from: cloth market, to: spice booth, length: 20, door: curtain}

start: inn yard
goal:
  - {eavesdrop: fence, minutes: 5, within: 30 ft}
  - {tail: courier, minutes: 6, within: 60 ft}
exit: inn yard
minutes: 90

sneakers:
  Finch: {class: trickster, level: 3, dex: +1, mind: 60%, insight: 50%, deception: 60%}

sentries:
  fence: {at: spice booth, vigilance: 45%, alertness: busy, holds_post: yes}
  courier: {patrol: [fountain square, fish market, quayside, fish market], vigilance: 40%, speed: 40 ft}
