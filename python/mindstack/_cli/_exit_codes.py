"""The exit codes beside 0 and 1."""

UNUSABLE_INPUT = 2
# As a shell reports a program that the signal has ended.
INTERRUPTED = 130
BROKEN_PIPE = 141
