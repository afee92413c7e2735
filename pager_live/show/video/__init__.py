"""A video of the real app, cut from a screenshot of each action."""
