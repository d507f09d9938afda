"""The frame around the pages: menus, page list, status bar and help."""
