en:
  welcome: Welcome to London
  trip:
    title: "We sail to Geneva"
