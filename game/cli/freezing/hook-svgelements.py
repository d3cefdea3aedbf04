"""svgelements measures curves with SciPy if that is there, and by itself if not."""

excludedimports = ["scipy"]
