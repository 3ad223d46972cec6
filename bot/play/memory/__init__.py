"""A campaign's notes, and what its journal tells. A campaign is a channel with its threads."""
