"""Reading running text: the paragraphs and headings of a document in one language."""
