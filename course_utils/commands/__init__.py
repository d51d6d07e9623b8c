"""What `python -m course_utils` can do. A command reports a problem by raising SystemExit with its cause."""
