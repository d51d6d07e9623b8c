"""The builder of the web book. docs/site.md describes it."""
