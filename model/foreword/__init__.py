"""Next-word prediction from n-gram arrays and the writer's own text."""

__version__ = "0.1.0"
