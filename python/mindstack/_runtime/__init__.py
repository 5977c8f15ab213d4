"""What a game runs: the Library, the World, its agents, and the States and Tasks that are written in Python."""
