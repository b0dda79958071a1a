"""One training loop, for every architecture that trains."""
