"""Turning an otter master or an nbgrader source notebook into a master notebook."""
