"""Solving a maze of any shape in a photograph, a scan or a drawing. It needs scikit-image."""
