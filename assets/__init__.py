"""Fonts, colours and levels, installed as the package game.assets."""
