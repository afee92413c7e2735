"""The host page, the JS bridge, the blank sheet and the pin of the GeoGebra bundle."""
