"""`parlor match`: bots play each other in this process, with no table and no server."""
