"""What a user can do, with no Qt: projects, the pipeline, exports and commands."""

__version__ = "0.1.0"
