"""The game that `maze` opens: a subclass of Game like anyone's."""
