"""A figure drawn for print, from what GeoGebra holds. It needs no browser."""
