"""What happens between battles: rests, meals, first aid and the party's stash."""
