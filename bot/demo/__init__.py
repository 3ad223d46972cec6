"""The same bot with no token: a simulated server in the browser, on a scratch database."""
