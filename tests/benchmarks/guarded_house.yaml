# For benchmarks: 27 rooms on three levels, with lamps, facings, lanterns and a bell on each level.
name: The guarded house
minutes: 120
light: dark
levels: {cellar: {height: -10}, ground: {}, upper: {height: 15}}
rooms:
  cellar a1: {size: 40x40, at: "0,0", level: cellar, terrain: cover}
  cellar b1: {size: 40x40, at: "7,0", level: cellar, terrain: plain}
  cellar c1: {size: 40x40, at: "14,0", level: cellar, terrain: soft}
  cellar a2: {size: 40x40, at: "0,7", level: cellar, terrain: plain}
  cellar b2: {size: 40x40, at: "7,7", level: cellar, terrain: soft}
  cellar c2: {size: 40x40, at: "14,7", level: cellar, terrain: cover}
  cellar a3: {size: 40x40, at: "0,14", level: cellar, terrain: soft}
  cellar b3: {size: 40x40, at: "7,14", level: cellar, terrain: cover}
  cellar c3: {size: 40x40, at: "14,14", level: cellar, terrain: plain}
  ground a1: {size: 40x40, at: "0,0", level: ground, terrain: plain}
  ground b1: {size: 40x40, at: "7,0", level: ground, terrain: soft}
  ground c1: {size: 40x40, at: "14,0", level: ground, terrain: cover}
  ground a2: {size: 40x40, at: "0,7", level: ground, terrain: soft}
  ground b2: {size: 40x40, at: "7,7", level: ground, terrain: cover}
  ground c2: {size: 40x40, at: "14,7", level: ground, terrain: plain}
  ground a3: {size: 40x40, at: "0,14", level: ground, terrain: cover}
  ground b3: {size: 40x40, at: "7,14", level: ground, terrain: plain}
  ground c3: {size: 40x40, at: "14,14", level: ground, terrain: soft}
  upper a1: {size: 40x40, at: "0,0", level: upper, terrain: soft}
  upper b1: {size: 40x40, at: "7,0", level: upper, terrain: cover}
  upper c1: {size: 40x40, at: "14,0", level: upper, terrain: plain}
  upper a2: {size: 40x40, at: "0,7", level: upper, terrain: cover}
  upper b2: {size: 40x40, at: "7,7", level: upper, terrain: plain}
  upper c2: {size: 40x40, at: "14,7", level: upper, terrain: soft}
  upper a3: {size: 40x40, at: "0,14", level: upper, terrain: plain}
  upper b3: {size: 40x40, at: "7,14", level: upper, terrain: soft}
  upper c3: {size: 40x40, at: "14,14", level: upper, terrain: cover}
corridors:
  - {from: cellar a1, to: cellar b1}
  - {from: cellar a1, to: cellar a2}
  - {from: cellar b1, to: cellar c1, door: closed}
  - {from: cellar c1, to: cellar c2}
  - {from: cellar a2, to: cellar b2, door: closed}
  - {from: cellar a2, to: cellar a3, door: closed}
  - {from: cellar b2, to: cellar c2}
  - {from: cellar c2, to: cellar c3, door: closed}
  - {from: cellar a3, to: cellar b3}
  - {from: cellar b3, to: cellar c3, door: closed}
  - {from: ground a1, to: ground b1}
  - {from: ground a1, to: ground a2}
  - {from: ground b1, to: ground c1, door: closed}
  - {from: ground c1, to: ground c2}
  - {from: ground a2, to: ground b2, door: closed}
  - {from: ground a2, to: ground a3, door: closed}
  - {from: ground b2, to: ground c2}
  - {from: ground c2, to: ground c3, door: closed}
  - {from: ground a3, to: ground b3}
  - {from: ground b3, to: ground c3, door: closed}
  - {from: upper a1, to: upper b1}
  - {from: upper a1, to: upper a2}
  - {from: upper b1, to: upper c1, door: closed}
  - {from: upper c1, to: upper c2}
  - {from: upper a2, to: upper b2, door: closed}
  - {from: upper a2, to: upper a3, door: closed}
  - {from: upper b2, to: upper c2}
  - {from: upper c2, to: upper c3, door: closed}
  - {from: upper a3, to: upper b3}
  - {from: upper b3, to: upper c3, door: closed}
  - {name: cellar steps, from: cellar c3, to: ground c3}
  - {name: main stair, from: ground a1, to: upper a1}
lights:
  cellar b1 lamp: {at: "cellar b1 1,1", range: 20}
  cellar b2 lamp: {at: "cellar b2 1,1", range: 20}
  cellar c2 lamp: {at: "cellar c2 1,1", range: 20}
  cellar a3 lamp: {at: "cellar a3 1,1", range: 20}
  ground b1 lamp: {at: "ground b1 1,1", range: 20}
  ground b2 lamp: {at: "ground b2 1,1", range: 20}
  ground c2 lamp: {at: "ground c2 1,1", range: 20}
  ground a3 lamp: {at: "ground a3 1,1", range: 20}
  upper b1 lamp: {at: "upper b1 1,1", range: 20}
  upper b2 lamp: {at: "upper b2 1,1", range: 20}
  upper c2 lamp: {at: "upper c2 1,1", range: 20}
  upper a3 lamp: {at: "upper a3 1,1", range: 20}
alarms:
  cellar bell: {at: cellar b2}
  ground bell: {at: ground b2}
  upper bell: {at: upper b2}
start: cellar a1
goal: {steal: upper c3, minutes: 2}
exit: start
sneakers:
  Ash: {class: thief, level: 7, dex: +2, mind: 75}
  Bram: {class: thief, level: 6, dex: +2, mind: 75}
  Cress: {class: thief, level: 5, dex: +2, mind: 75}
  Dunn: {class: thief, level: 5, dex: +2, mind: 75}
sentries:
  cellar porter: {at: cellar b2, facing: north, vigilance: 35}
  cellar watch: {patrol: [cellar a3, {at: cellar b3, wait: 2}], light: lantern, vigilance: 35}
  cellar steward: {patrol: [cellar a2, cellar c2], vigilance: 35}
  cellar sleeper: {at: cellar c1, asleep: yes}
  ground porter: {at: ground b2, facing: north, vigilance: 35}
  ground watch: {patrol: [ground a3, {at: ground b3, wait: 2}], light: lantern, vigilance: 35}
  ground steward: {patrol: [ground a2, ground c2], vigilance: 35}
  ground sleeper: {at: ground c1, asleep: yes}
  upper porter: {at: upper b2, facing: north, vigilance: 35}
  upper watch: {patrol: [upper a3, {at: upper b3, wait: 2}], light: lantern, vigilance: 35}
  upper steward: {patrol: [upper a2, upper c2], vigilance: 35}
  upper sleeper: {at: upper c1, asleep: yes}
