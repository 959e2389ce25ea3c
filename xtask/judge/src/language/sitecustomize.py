"""Python loads this before a solution, so that each `input()` counts as a call to the system.

`input` asks standard input for its number, and then asks the system whether that is a terminal.
Linux counts only reads and writes, so an empty read stands in for that question.
"""

import os
import sys


def fileno() -> int:
    os.read(0, 0)
    return 0


# PyPy's `input` had no such cost at Baekjoon.
if sys.implementation.name == "cpython":
    setattr(sys.stdin, "fileno", fileno)
