version: 1
concepts:
  dover: {kind: place, source: [Dover], rendering: Douvres}
  london: {kind: place, source: [London], rendering: Londres}
  thames: {kind: place, source: [Thames], rendering: Tamise}
