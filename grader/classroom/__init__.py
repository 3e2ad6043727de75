"""A course while it is served: links, uploads, the line for grading, and marking."""
