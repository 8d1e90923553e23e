version: 1
concepts:
  geneva: {source: [Geneva], rendering: Ginebra}
  london: {source: [London], rendering: Londres}
