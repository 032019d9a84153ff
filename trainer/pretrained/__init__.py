"""Openly licensed weights that the shipped networks start from, or are taught by."""
