"""The one place that wires planners, executor and browser together."""
