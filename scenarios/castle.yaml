# A castle on three levels. Every room is pinned, so the map is exactly as it is typed.
# Try: footpad check castle, or footpad routes castle
name: Castle Greywater
notes: The margrave sleeps over his seal. Bring it out, and tomorrow's warrants are waste paper.

light: dark

levels:
  cellars: {height: -10}
  ground: {}
  battlements: {height: 20}

rooms:
  moat bank: {size: 20x130, at: "0,0", light: moonlit, terrain: [tall grass, wind]}
  gatehouse: {size: 20x30, at: "4,5", light: dim}
  bailey: {outline: ["6,2", "12,2", "12,10", "9,10", "9,8", "6,8"], light: moonlit, terrain: wind}
  guardroom: {size: 30x20, at: "6,9"}
  great hall: {size: 70x40, at: "13,4", terrain: rugs}
  kitchen: {size: 30x30, at: "13,8", terrain: cluttered}

  cistern: {size: 30x20, at: "7,11", level: cellars, terrain: shallow water}
  wine cellar: {size: 40x30, at: "13,10", level: cellars, terrain: barrels}

  gate tower: {size: 20x30, at: "4,5", level: battlements, light: moonlit, overlooks: moat bank}
  wall walk: {size: 90x10, at: "5,1", level: battlements, light: moonlit, terrain: wind, overlooks: bailey}
  gallery: {size: 70x10, at: "13,3", level: battlements, terrain: creaky floor, overlooks: great hall}
  solar: {size: 30x40, at: "20,2", level: battlements, terrain: [rugs, curtains]}

corridors:
  - {name: drawbridge, from: moat bank, to: gatehouse, light: moonlit, terrain: open, door: portcullis}
  - {from: gatehouse, to: bailey}
  - {from: guardroom, to: bailey, side: east, door: closed}
  - {from: bailey, to: great hall, door: closed}
  - {from: bailey, to: kitchen, door: closed}
  - {from: kitchen, to: great hall, door: closed}
  - {from: "bailey 7,3", to: "great hall 1,1", door: window}
  - {name: culvert, from: "moat bank 2,13", to: cistern, length: 50, door: grate}
  - {from: cistern, to: wine cellar}
  - {name: cellar steps, from: kitchen, to: wine cellar, side: south, length: 20}
  - {name: tower ladder, from: "gatehouse 1,3", to: gate tower, terrain: ladder}
  - {name: hall stair, from: great hall, to: gallery, side: north, length: 30}
  - {name: ivy, from: "moat bank 2,2", to: "wall walk 1,1", length: 30, light: moonlit, terrain: [climb, cover]}
  - {name: west rampart, from: gate tower, to: wall walk, terrain: wind}
  - {from: wall walk, to: gallery, door: closed}
  - {from: gallery, to: solar, door: closed}

lights:
  gate torch: {at: "gatehouse 1,1", range: 20}
  hearth: {at: "great hall 7,3", range: 40}

patches:
  - {squares: ["great hall 3,2", "great hall 5,2"], rock: yes, notes: pillars}
  - {squares: "bailey 1,1 to 7,1", terrain: [crates, wind]}

start: moat bank 1,10
goal: {steal: solar, minutes: 2}
exit: start
minutes: 120

sneakers:
  Isaude: {class: thief, level: 5, dex: +2, mind: 65%, athletics: 50%}

sentries:
  porter: {at: gatehouse, vigilance: 40%, holds_post: yes}
  lookout: {at: gate tower, vigilance: 45%, alertness: bored, holds_post: yes}
  wall guard: {patrol: [{at: gate tower, wait: 4}, "wall walk 9,1"], vigilance: 45%, light: lantern}
  relief: {at: guardroom, count: 3, alertness: asleep}
  steward: {patrol: [great hall, kitchen, bailey], vigilance: 45%, light: candle}
  margrave: {at: "solar 3,4", alertness: asleep}
