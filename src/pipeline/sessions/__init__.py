"""The second paper's sessions, and the part of the reference that each should produce."""
