"""What is stored of a battle, and what follows from it while a round is open."""
