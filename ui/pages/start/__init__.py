"""How do I begin?"""
