"""The language server: messages in, calls to the library, LSP items out."""
