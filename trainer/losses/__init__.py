"""The soybean networks' losses. A box detector has its own, beside its network."""
