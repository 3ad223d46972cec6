"""`/forecast`: a fight played hundreds of times, in a process of its own."""
