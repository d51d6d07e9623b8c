"""`hand-back`: the marks and the feedback for the LMS, and a report for the next lecture."""
