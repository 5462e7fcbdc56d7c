"""Files to a `Kit`. Every cell keeps its file, row and column."""
