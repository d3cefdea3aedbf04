"""SVG drawings as mazes and as masks. The drawing itself is written in export/."""
