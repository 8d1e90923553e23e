"""The glossaries that translators already have: spreadsheets, TBX and Paratext's renderings."""
