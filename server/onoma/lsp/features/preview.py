"""Having the user look at an edit that reaches verses out of sight."""

from lsprotocol import types

from onoma.lsp.transport.client import Client
from onoma.messages.language import tr

_ANNOTATION, _PROMPT = "onoma.preview", "onoma.prompt"


def previewed(client: Client, edit: types.WorkspaceEdit, label: str) -> types.WorkspaceEdit:
    """The same edit, to be confirmed first in an editor that can ask. One annotation keeps it whole."""
    can_ask = client.capability("workspace.workspace_edit.change_annotation_support") is not None
    if not (can_ask and edit.document_changes):
        return edit
    for change in edit.document_changes:
        if isinstance(change, types.TextDocumentEdit):
            change.edits = [
                types.AnnotatedTextEdit(_ANNOTATION, each.range, each.new_text)
                for each in change.edits
                if isinstance(each, types.TextEdit)
            ]
        else:
            change.annotation_id = _ANNOTATION
    experimental, last = client.capability("experimental"), edit.document_changes[-1]
    is_ticked = isinstance(experimental, dict) and experimental.get("onomaTickedPreview") is True
    annotations = {_ANNOTATION: types.ChangeAnnotation(label, needs_confirmation=not is_ticked)}
    if is_ticked and isinstance(last, types.TextDocumentEdit):
        # VS Code unticks each edit that needs confirming, and has no box for all. So only an empty one does.
        start = types.Position(0, 0)
        last.edits = [types.AnnotatedTextEdit(_PROMPT, types.Range(start, start), ""), *last.edits]
        annotations[_PROMPT] = types.ChangeAnnotation(
            tr("Untick what should stay, then apply"), needs_confirmation=True
        )
    edit.change_annotations = annotations
    return edit
