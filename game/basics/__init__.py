"""What every layer needs: the error, progress, points, arrays and wording."""
