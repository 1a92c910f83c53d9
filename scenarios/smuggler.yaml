# A ship is a figure like any other. Read a room as a reach of space, and 10 ft as a league.
# Try: footpad compare smuggler --vary pace=careful,hurried
name: The Cinder Run
notes: Land the medicine on Cinder and get back out, under the noses of the blockade.

words:
  planet shadow: dark
  starlit haze: dim
  sun glare: bright
  debris: cover
  ion static: [breezy, gas]

light: starlit haze

rooms:
  jump point: {size: 40x40}
  trade lane: {size: 90x50, light: sun glare, terrain: open}
  wreck field: {size: 80x60, terrain: debris}
  ion shoal: {size: 60x60, light: planet shadow, terrain: ion static}
  high orbit: {size: 90x70}
  Cinder: {size: 30x30, light: planet shadow, terrain: debris}

corridors:
  - {from: jump point, to: trade lane, length: 40}
  - {from: trade lane, to: high orbit, length: 30}
  - {from: jump point, to: wreck field, length: 90}
  - {from: wreck field, to: ion shoal, length: 30}
  - {from: ion shoal, to: high orbit, length: 40, light: planet shadow, terrain: ion static}
  - {from: high orbit, to: Cinder, length: 50, light: planet shadow}

start: jump point
goal: {wait: Cinder, minutes: 3}   # unloading
exit: jump point
minutes: 90

sneakers:
  Magpie: {class: pilot, piloting: yes, trained: yes, dex: +2, mind: 50%, speed: 80, gear: active camouflage}

sentries:
  customs frigate: {at: trade lane, vigilance: 60%, gear: advanced sensors, holds_post: yes}
  picket: {patrol: [trade lane, high orbit, ion shoal, high orbit], vigilance: 60%, gear: advanced sensors}

hazards:
  listening buoy: {at: wreck field, difficulty: +10, range: 20}
