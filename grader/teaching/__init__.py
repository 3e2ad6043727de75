"""What an instructor does with a course. The commands and the pages both call this."""
