"""What a search asks for, what counts as the same word, and the words around a match."""
