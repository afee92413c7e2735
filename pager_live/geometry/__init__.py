"""Shapes, their crossings, and predicates with residuals. Points are complex numbers."""
