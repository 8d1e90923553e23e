"""The language server. It puts the project's findings into the protocol's terms, and checks nothing itself."""
