"""Taking actions back, from the journal's before and after."""
