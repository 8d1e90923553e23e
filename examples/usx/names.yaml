version: 1
concepts:
  H3068: {rendering: Yahweh, reject: [Jehovah]}
  H1732: {rendering: David}
  H53: {rendering: Absalom}
