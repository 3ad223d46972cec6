"""Pictures that the bot draws. Import a module here on first use, and call it off the event loop."""
