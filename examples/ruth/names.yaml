# What the team has decided. Onoma learns the other names from the draft.
version: 1
concepts:
  H3068: # the divine name
    rendering: Yahweh
    reject: [Jehovah]
  H458:
    rendering: Elimelech
  H1162:
    rendering: Boaz
  H6204:
    rendering: Orpah
