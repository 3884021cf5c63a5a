"""PDF files: glyphs into lines, lines into blocks, blocks into paragraphs."""
