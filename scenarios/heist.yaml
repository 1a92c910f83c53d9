# A key, a bell, a disguise and a rescue. Maud walks in dressed as a laundress, cuts the bell rope,
# lifts the key from the dozing turnkey, and leads out a prisoner who has no disguise at all.
# Try: footpad replay heist --story, or footpad run heist --set sneakers.Maud.gear=null
name: The Debtors' Gaol
notes: Aldo is to be shipped out at dawn. The linen is collected at midnight.

rooms:
  lane: {size: 60x20, light: dark}
  lodge: {size: 30x30, light: torchlit}
  yard: {size: 70x50, light: dim, terrain: [crates, wind]}
  belfry: {size: 20x20, light: dark}
  guardroom: {size: 40x30, light: embers}
  turnkey's room: {size: 30x20, light: candlelit, terrain: straw}
  cell: {size: 20x20, light: dark, terrain: straw}
  wash house: {size: 30x30, light: dark, terrain: barrels}

corridors:
  - {from: lane, to: lodge, length: 30, door: closed}
  - {from: lodge, to: yard, length: 20, door: closed}
  - {from: yard, to: belfry, length: 20, door: closed}
  - {from: yard, to: guardroom, length: 30, door: closed}
  - {from: yard, to: turnkey's room, length: 30, door: closed}
  - {from: turnkey's room, to: cell, length: 20, door: locked, key: turnkey, lock: -30, forceable: no}
  - {from: yard, to: wash house, length: 20}
  - {name: sluice, from: wash house, to: lane, length: 70, light: dark, terrain: crawl, door: bars}

alarms:
  gaol bell: {at: belfry}

start: lane
route: [lodge, yard]
goal:
  - {disable: gaol bell}
  - {take_key: turnkey}
  - {rescue: cell, name: Aldo}
exit: lane
minutes: 90

sneakers:
  Maud: {class: trickster, level: 4, dex: +1, mind: 60%, deception: 75%, gear: disguise}

sentries:
  porter: {at: lodge, vigilance: 35%, alertness: bored, holds_post: yes}
  turnkey: {at: turnkey's room, vigilance: 40%, asleep: 4 in 6}
  yard watch: {patrol: [guardroom, {at: yard, wait: 2}], every: 12, vigilance: 45%, light: lantern}
  off watch: {at: guardroom, count: 1d4+1, asleep: yes}
  town watch: {at: lane, count: 2, arrives: 6}
