"""A fix that nobody looks at is left undone where the words around it would no longer suit."""

import pytest

from drafts import findings, po


@pytest.mark.parametrize(
    ("language", "row", "target", "is_safe"),
    [
        ("ja", "Mali,マリ,マーリ", "マーリは暑い。", True),
        ("ja", "Mali,マリ,マーリ", "マーリンは暑い。", False),
        ("ja", "Kyiv,キーウ,キエフ", "チキンキエフを食べた。", False),
        ("fr", "Eswatini,Eswatini,Swaziland", "Il visite Swaziland.", True),
        ("fr", "Eswatini,Eswatini,Swaziland", "Il vient du Swaziland.", False),
        ("fr", "Kyiv,Kyiv,Kiev", "Il vient de Kiev.", True),
        ("fr", "Germany,Germanie,Alemagne", "Il visite la Alemagne.", True),
        ("en", "Inuit,Native,Eskimo", "She met an Eskimo.", False),
        ("en", "Inuit,Inuk,Native", "She met a Native.", False),
        ("es", "Eswatini,Esuatini,Suazilandia", "Viene de Suazilandia.", True),
        ("de", "Czechia,Tschechien,Tschechei", "Sie lebt in der Tschechei.", False),
        ("de", "Belarus,Belarus,Weißrussland", "Sie lebt in Weißrussland.", True),
        ("fr", "Myanmar,Myanmar,Birmanie", "La Birmanie est loin.", False),
        ("fr", "Ivory Coast,Côte d'Ivoire,Ivory Coast", "Il vit en Ivory Coast.", True),
        ("es", "cart,cesta,carrito", "Su carrito está vacío.", False),
        ("es", "cart,cesta,carrito", "Carrito", True),
        ("es", "cart,cesta de compra,carrito de compra", "Vacíe el carrito de compra.", False),
        ("es", "video,vídeo,video", "Abra el video.", True),
        ("ru", "folder,папка,каталог", "Новый каталог", False),
        ("en", "dossier,folder,directory", "Open the directory.", True),
        ("ja", "folder,フォルダー,ディレクトリ", "ディレクトリを開きます。", True),
    ],
)
def test_what_is_safe(write, onoma, language, row, target, is_safe):
    source = f"Es ging um {row.partition(',')[0]}."
    write({f"{language}.po": po(language, (source, target)), "g.csv": f"source,target,reject\n{row}\n"})
    result = onoma("check", "--table", "g.csv", "--format", "json")
    assert findings(result, "code", "safe") == [("rejected-rendering", is_safe)]
