"""A lesson on paper: slides, single steps and worksheets."""
