"""One notebook: its tagged parts, its source and stamp, and how it is merged, run and typeset."""
