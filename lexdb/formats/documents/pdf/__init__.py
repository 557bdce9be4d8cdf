"""PDF: from glyphs and scanned pages to printed lines, and from those back to running text."""
