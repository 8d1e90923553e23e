"""Having the user look at an edit that reaches verses out of sight."""

from lsprotocol import types

from onoma.lsp.transport.client import Client

_ANNOTATION = "onoma.preview"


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
    edit.change_annotations = {_ANNOTATION: types.ChangeAnnotation(label, needs_confirmation=True)}
    return edit
