"""Who solves the problems: processes on this machine, or actors on a Ray cluster."""
