version: 1
concepts:
  cart: {kind: term, source: [cart], rendering: Warenkorb, reject: [Einkaufswagen]}
  munich: {kind: place, source: [Munich], rendering: München}
  vienna: {kind: place, source: [Vienna], rendering: Wien}
