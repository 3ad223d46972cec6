"""The one way that any layer says no."""


class RefusalError(Exception):
    """Bad or forbidden input. The message is shown privately, as plain text, and nothing is saved."""
