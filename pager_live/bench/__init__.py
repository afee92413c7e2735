"""Suites of problems, run on one warm browser."""
