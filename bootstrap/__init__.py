"""What run.py needs before anything is installed: the standard library of Python 3.9, and nothing else."""
