"""Plain values that need no World: errors, vectors, records, rows and the contents of files."""
