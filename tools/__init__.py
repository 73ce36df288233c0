"""What `run.py` does once the virtual environment exists. None of it ships."""
