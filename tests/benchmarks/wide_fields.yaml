name: Wide fields
light: moonlight
minutes: 240
rooms:
  wood: {size: 500x1500, at: "0,0", terrain: undergrowth, outdoors: yes}
  field: {size: 600x1500, at: "50,0", terrain: grass, outdoors: yes}
  camp: {size: 500x1500, at: "110,0", terrain: cover, outdoors: yes}
  hut: 30x30
corridors: [{from: camp, to: hut, length: 10, door: locked}]
start: wood 2,75
goal: {steal: hut}
exit: start
sentries:
  pickets: {patrol: ["field 50,20", "field 50,130"], count: 2}
  riders: {patrol: ["field 10,10", "field 10,140", "field 55,75"], count: 2, light: yes}
  cook: {at: "camp 25,70"}
  sleepers: {at: "camp 30,90", count: 20, asleep: yes}
  chief: {at: "camp 45,60"}
