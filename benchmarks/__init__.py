"""Speed against the usual tools, side by side. docs/performance.md has the figures."""
