"""The papers' networks, and the layers that they share."""
