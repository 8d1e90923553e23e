version: 1
concepts:
  H458: {rendering: Elimelech}
  H1162: {rendering: Boaz}
  H5281: {rendering: Naomi}
