"""The Plan, its operations, and the way from conditions to placed steps."""
