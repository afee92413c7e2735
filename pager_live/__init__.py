"""Geometric constructions in the real GeoGebra app, by pixel clicks, with every step checked."""
