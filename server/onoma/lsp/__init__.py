"""The language server. It puts the project's findings in the protocol's terms, and checks nothing itself."""
