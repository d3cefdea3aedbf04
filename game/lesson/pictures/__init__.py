"""The picture of a lesson, drawn once for the window, PDF, SVG and the web page."""
