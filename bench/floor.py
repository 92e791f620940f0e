"""The speed floor: a pygls server that imports numpy and answers with fixed words."""

import numpy  # noqa: F401
from lsprotocol import types
from pygls.lsp.server import LanguageServer

WORDS = ["the", "of", "and", "to", "a", "in", "that", "is"]


def complete(params: types.CompletionParams) -> types.CompletionList:
    here = types.Range(params.position, params.position)
    items = [
        types.CompletionItem(word, sort_text=str(rank), text_edit=types.TextEdit(here, word))
        for rank, word in enumerate(WORDS)
    ]
    return types.CompletionList(is_incomplete=True, items=items)


if __name__ == "__main__":
    server = LanguageServer("floor", "0")
    server.feature(types.TEXT_DOCUMENT_COMPLETION)(complete)
    server.start_io()
