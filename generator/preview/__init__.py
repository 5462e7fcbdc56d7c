"""The live preview: a page in the browser that follows the kit's files."""
