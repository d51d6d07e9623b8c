"""`python -m course_utils`. The commands themselves are in course_tools."""

import sys

from course_tools.cli import main

if __name__ == "__main__":
    main(sys.argv[1:])
