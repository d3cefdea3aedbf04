"""Readers of graphs: edge lists, tables of distances, GraphML and DOT."""
