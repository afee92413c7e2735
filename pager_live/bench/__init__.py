"""Suites of problems: reading them, running them on many workers, and scoring the runs."""
