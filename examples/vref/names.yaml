version: 1
concepts:
  H3068: {rendering: Yahweh}
  H3124: {rendering: Jonah}
  H573: {rendering: Amittai}
  H5210: {rendering: Nineveh}
  H8659: {rendering: Tarshish}
  H3305: {rendering: Joppa}
