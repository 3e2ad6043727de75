"""The SQLite file that stores a course: its people, their work, results and marks."""
