"""Why an answer is wrong. `causes` and `mistakes` also settle its status and any part credit.

None of this runs for a right answer. Graded calls may have seen hidden data, so they only ever
choose among our own sentences. Every number and every word of the student's that is shown comes
from a process that was given public data alone.
"""
