"""The paper's metrics, from what a run folder holds."""
