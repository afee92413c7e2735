"""The loop: anchor, act, verify, repair."""
