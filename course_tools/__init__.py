"""The commands: whatever reads lessons and makes something of them. `cli.py` lists them."""
