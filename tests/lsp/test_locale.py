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
