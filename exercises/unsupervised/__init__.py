"""Unsupervised learning."""

NUMBER = 11
