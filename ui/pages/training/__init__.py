"""Is it done, is it any good?"""
