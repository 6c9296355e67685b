"""Real fixes of slow code, undone and redone as pull requests for the gate to judge."""
