"""Files in and out: sheets, homebrew, and all that is kept of a person or a server.

Reading a file is pure and slow, so it runs in a thread before the action that keeps the result.
"""
