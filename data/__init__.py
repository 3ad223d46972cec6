"""The games' tables, samples and help, as TOML."""
