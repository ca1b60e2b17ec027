"""The catalogue: a book, a web archive and a spreadsheet."""
