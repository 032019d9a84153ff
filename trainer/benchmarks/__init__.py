"""The ablation and the peers, for `npm run bench`. The app does not ship these."""
