"""Practice for one learner."""
