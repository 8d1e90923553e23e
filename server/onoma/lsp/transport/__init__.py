"""The connection to the editor: messages, capabilities and positions."""
