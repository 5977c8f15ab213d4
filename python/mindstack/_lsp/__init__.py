"""The language server. Only `mindstack lsp` imports it, since it needs pygls."""
