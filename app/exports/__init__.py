"""From a project to files: a registry, and a module for each kind of result."""
