"""Did it read my files rightly?"""
