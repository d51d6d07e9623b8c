"""The one exception that the command line prints without a traceback."""


class CourseError(Exception):
    """A fault that the user can mend. Its message names the cause, and says what to do."""
