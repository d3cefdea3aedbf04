"""The geometry of each shape, on whole arrays of cells."""
