version: 1
concepts:
  H7327:
    rendering: Rut
  H5281:
    rendering: Noemí
  H1035:
    rendering: Belén
  H6204:
    rendering: Orfa
  H3068:
    rendering: Yahvé
