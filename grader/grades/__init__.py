"""From attempts to totals: marks, overrides, penalties, reports and exports."""
