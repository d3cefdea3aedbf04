"""What is drawn over and beside a maze in play, to help the player read it."""
