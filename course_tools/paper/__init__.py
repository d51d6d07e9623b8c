"""Pages to print: answer keys, handouts, worksheets and slides."""
