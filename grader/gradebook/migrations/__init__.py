"""The steps from each format of the gradebook to the next."""
