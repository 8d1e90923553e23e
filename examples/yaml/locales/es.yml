es:
  welcome: Bienvenidos a Londres
  trip:
    title: "Navegamos a Londres"
