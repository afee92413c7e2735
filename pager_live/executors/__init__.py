"""Executors turn one step into mouse and keyboard actions."""
