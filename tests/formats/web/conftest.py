from support.browser import chromium, visit

__all__ = ["chromium", "visit"]
