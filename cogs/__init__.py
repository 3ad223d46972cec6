"""Discord, and nothing else: declare options, make one call, show the result."""
