"""The map as people meet it: what they type of it, what they see of it, and aiming on it."""
