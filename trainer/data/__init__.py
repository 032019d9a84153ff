"""Reads training sets, and draws augmented batches from them."""
