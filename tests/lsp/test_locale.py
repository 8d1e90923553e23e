"""The server speaks the editor's language."""

from lsp.editor import started


async def test_findings_fixes_and_hovers_follow_the_editors_locale(tmp_path):
    (tmp_path / "names.yaml").write_text("concepts:\n  G4074: {rendering: Bitrus, reject: [Pita]}\n")
    async with started(locale="es-MX") as editor:
        john = editor.open(tmp_path / "john.usfm", "\\id JHN\n\\c 18\n\\v 27 Pita ya sake yin musu.\n")
        (finding,) = await john.diagnostics(bool)
        assert finding.code == "rejected-rendering"
        assert finding.message.startswith("El equipo ha descartado «Pita» para Bitrus (Πέτρος).")
        assert await john.action("Pi|ta", "Sustituir por «Bitrus»")
        hover = await john.hover("Pi|ta")
        assert "Pedro" in hover and "Equivalente elegido: «Bitrus»" in hover


async def test_a_rename_is_summed_up_in_the_editors_language(tmp_path):
    (tmp_path / "names.yaml").write_text("concepts:\n  G4074: {rendering: Bitrus}\n")
    text = "\\id JHN\n\\c 18\n\\rem Bitrus\n\\v 27 Bitrus ya sake yin musu.\n"
    async with started(locale="es") as editor:
        john = editor.open(tmp_path / "john.usfm", text)
        await john.diagnostics()
        await john.rename("27 Bit|rus", "Petrus")
        assert editor.messages[-1].message.startswith("«Bitrus» pasa a ser «Petrus». Usos cambiados: 1.")
        assert "(en una referencia, un comentario o un atributo)" in editor.messages[-1].message
