"""A maze or a lesson as one web page. The script and the styles are in assets/web."""
