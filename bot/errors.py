"""The ways to say no: to a player, and to a host."""


class RefusalError(Exception):
    """Bad or forbidden input. The message is shown privately, as plain text, and nothing is saved."""


class HostingError(Exception):
    """The bot can't start, or a host's command can't go on. Shown in two lines, with no traceback."""

    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(f"{problem}\n{remedy}")
