"""`/sheet build`: a game's creation steps, as private pages that edit a draft."""
