"""Survival analysis."""

NUMBER = 10
