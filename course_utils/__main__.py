"""`python -m course_utils`. The commands themselves are in course_tools."""

from course_tools.cli import start

if __name__ == "__main__":
    start()
