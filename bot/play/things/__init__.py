"""Things and money: counting, buying, handing over and looting."""
