"""Texts for the server's tests. Their names are all decided, so no test rests on a guess."""

RUTH = """\
\\id RUT
\\c 1
\\p
\\v 1 In a famine a man left Bethlehem in Judah for Moab.
\\v 2 He was Elimelech, with Naomi, Mahlon and Chilion, Ephrathites of Bethlehem in Judah. They were in Moab.
\\v 3 Then Elimelech, the husband of Naomi, died.
\\v 4 The sons took Moabite wives, Orpah and Ruth.
\\v 5 Mahlon and Chilion died too.
\\v 6 She left Moab, for she heard in Moab that \\nd Yahweh\\nd* had sent food.
\\v 7 They took the road to Judah.
\\v 8 Naomi said, “Go home. May \\nd Yahweh\\nd* be kind to you.
\\v 9 May \\nd Yahweh\\nd* give you rest.” They wept.
\\v 10 They said, “We will stay with you.”
\\v 14 They wept again. Orpah kissed her, but Ruth held on.
\\c 2
\\p
\\v 1 Naomi had a rich relative of the clan of Elimelech, called Boaz.
\\v 5 Boaz asked his foreman who she was.
\\v 8 Boaz told Ruth to stay in his field.
\\v 11
"""

MATTHEW = """\
\\id MAT
\\c 1
\\p
\\v 5 Salmon had Boaz by Rahab, Boaz had Obed by Ruth, and Obed had Jesse.
"""

TABLE = """\
# Settled by the team.
version: 1
concepts:
  H3068: # the divine name
    rendering: Yahweh
    reject: [Jehovah]
  H458: {rendering: Elimelech}
  H5281: {rendering: Naomi}
  H1162:
    rendering: Boaz
  H7327: {rendering: Ruth}
  H6204: {rendering: Orpah}
  H4248: {rendering: Mahlon}
  H3630: {rendering: Chilion}
  H1035: {rendering: Bethlehem}
  H3063: {rendering: Judah}
  H4124: {rendering: Moab}
  H4125: {rendering: Moabite}
  H673: {rendering: Ephrathites}
"""

GLOSSARY = """\
version: 1
concepts:
  london: {source: [London], rendering: Londres}
  geneva: {source: [Geneva], rendering: Ginebra}
"""
