"""Multiple testing."""

NUMBER = 12
