# A first dungeon: one thief, one porter, and a locked door.
# Try: footpad run first --set rooms.hall.light=torchlit
name: The Counting House

rooms:
  alley: {size: 20x20, light: dark}
  hall: {size: 50x40, light: candlelit}
  porter's lodge: {size: 20x20, light: lamplit}
  counting room: {size: 20x30, light: dark, terrain: rugs}

corridors:
  - {from: alley, to: hall, length: 60, light: dim, door: closed}
  - {from: hall, to: counting room, length: 30, light: dark, door: locked}
  - {from: hall, to: porter's lodge, length: 10}

start: alley
goal: {steal: counting room, minutes: 2}
exit: alley

sneakers:
  Wren: {class: thief, level: 3, dex: +1, mind: 55%}

sentries:
  porter: {at: porter's lodge, vigilance: 45%}
