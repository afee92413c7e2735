"""Policies that are trained here. All but `saved` import torch."""
