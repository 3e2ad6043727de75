"""What the instructor sets: the assignment file, its late policy, hidden data and handout."""
