version: 1
concepts:
  antwerp: {kind: place, source: [Antwerp], rendering: Amberes}
  geneva: {kind: place, source: [Geneva], rendering: Ginebra}
  london: {kind: place, source: [London], rendering: Londres}
  margaret: {kind: person, source: [Margaret], rendering: Margarita}
