"""Reading a gradebook of format 0002, which stored no students.

Who was who was worked out by every command, from rosters, links, file names and the assignment's
files. This package does that one last time, by the rules of that format, so that no total moves.
"""
