"""What the addon and the server have to agree on, declared once.

After a change here, `python3 run.py generate` writes the addon's side.
"""
