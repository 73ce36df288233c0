"""Each module lists some of the manual's pictures in `PICTURES`."""
