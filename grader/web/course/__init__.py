"""A course: students hand in, and staff mark."""
