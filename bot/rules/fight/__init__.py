"""A fight as a state machine: plain state in, facts out. It knows nothing of storage or of Discord."""
