"""The file-to-file steps that the workflow's rules call, and the plan that wires them."""
