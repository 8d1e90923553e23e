"""How the forms of one name relate, by their sounds and by the affixes of their language."""
