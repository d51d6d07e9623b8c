"""Whatever reads lessons and makes something of them. A command reports a problem by raising SystemExit."""
