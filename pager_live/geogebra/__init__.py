"""The real GeoGebra app in a browser."""
