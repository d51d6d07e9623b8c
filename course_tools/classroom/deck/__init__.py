"""A lecture as slides. `present` serves it, `export` prints it, and `check` tries it."""
