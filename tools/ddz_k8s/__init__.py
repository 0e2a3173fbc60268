"""The `make k8s-…` commands, which wrap Helm and kubectl.

They use the chart of a checkout, so they are not in the wheel. They import only the standard
library, so they need no virtual environment, and they run on Python 3.9, which macOS has.
"""
