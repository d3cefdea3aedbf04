"""What the tests share: judges, drivers and makers of sample files."""
