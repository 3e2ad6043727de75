"""One grading job, and the three places that run it: local processes, Dask and a queue."""
