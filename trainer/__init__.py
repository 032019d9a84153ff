"""Trains and exports the networks that Internode measures with."""
