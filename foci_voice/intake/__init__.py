"""What people bring: sheets of prints, PDFs, and one long recording of a whole album."""
