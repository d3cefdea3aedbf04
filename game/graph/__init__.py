"""Graphs, spanning trees and search. Knows no maze."""
